//! Tells the xtask, which embeds these sources, where they are once the crates are packaged apart.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::metadata=root={}", env!("CARGO_MANIFEST_DIR"));
}
