fn main() {
    // The JVM unloads a library whose Agent_OnAttach fails, while our threads and callbacks may still run.
    println!("cargo::rustc-link-arg-cdylib=-Wl,-z,nodelete");
}
