//! SHA-256, which is enough for secrets that are random.

use sha2::{Digest, Sha256};

/// In hex.
pub fn digest(text: &str) -> String {
    hex::encode(Sha256::digest(text))
}

/// Binds a player to a layout without showing it.
pub fn commitment(salt: &str, layout: &str) -> String {
    digest(&format!("{salt}:{layout}"))
}
