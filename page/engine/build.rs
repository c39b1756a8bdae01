//! Sets the limits of the module's memory.

fn main() {
    if std::env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|it| it == "wasm32") {
        // As much stack as a main thread has. Past the other limit, the worker stops and the page goes on.
        println!("cargo::rustc-link-arg=-zstack-size={}", 8 << 20);
        println!("cargo::rustc-link-arg=--max-memory={}", 1 << 30);
    }
}
