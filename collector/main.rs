fn main() -> std::process::ExitCode {
    heapsip::commands::main()
}
