//! The embedded browser client is read again when a file is added to it.

fn main() {
    // A debug build reads those files as it runs.
    match std::env::var("PROFILE").as_deref() {
        Ok("debug") => println!("cargo::rerun-if-changed=build.rs"),
        _ => println!("cargo::rerun-if-changed=../clients/web/app"),
    }
}
