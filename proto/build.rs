fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=schema");
    let schema = protox::compile(["capture.proto", "control.proto"], ["schema"])?;
    Ok(prost_build::Config::new().btree_map(["."]).compile_fds(schema)?)
}
