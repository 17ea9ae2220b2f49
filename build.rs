//! Chooses the side of the seam in `process/`, and tells Cargo what `include_dir!` embeds.

fn main() {
    let system = std::env::var("CARGO_CFG_TARGET_OS").unwrap_or_default();
    let is_plain = std::env::var_os("CARGO_FEATURE_PLAIN_POSIX").is_some();
    println!("cargo::rustc-check-cfg=cfg(linux_side)");
    match system.as_str() {
        "linux" if !is_plain => println!("cargo::rustc-cfg=linux_side"),
        "linux" | "macos" => {}
        _ => println!(
            "cargo::error=minijudge runs on Linux and macOS; on Windows, run `wsl --install` and build it there"
        ),
    }
    // Cargo watches all that is under a folder.
    println!("cargo::rerun-if-changed=problems");
    println!("cargo::rerun-if-changed=solutions");
    println!("cargo::rerun-if-changed=src/problem/starter");
    println!("cargo::rerun-if-changed=examples/pair-sum");
    println!("cargo::rerun-if-changed=examples/guess-number");
}
