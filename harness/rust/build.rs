//! Tells the xtask, which embeds these sources, where they are once the two are packaged apart. Also has
//! cargo report the target and the linker that it was configured with, which it tells only to a build script.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::metadata=root={}", env!("CARGO_MANIFEST_DIR"));
    for setting in ["TARGET", "RUSTC_LINKER"] {
        if let Ok(value) = std::env::var(setting) {
            println!("cargo::rustc-env=CASEBOOK_{setting}={value}");
        }
    }
}
