//! Tokens, codes and passwords. All randomness comes from the system's generator.

use argon2::password_hash::SaltString;
use argon2::{Argon2, PasswordHash, PasswordHasher, PasswordVerifier};
use sha2::{Digest, Sha256};
use tokio::sync::Semaphore;
use unicode_normalization::UnicodeNormalization;

use crate::settings::PASSWORD_CHARS;
use crate::{Outcome, errors};

/// Each hash takes 19 MiB.
static HASHING: Semaphore = Semaphore::const_new(2);

fn random_bytes<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    #[cfg(test)]
    if crate::simulation::fill_from_seed(&mut bytes) {
        return bytes;
    }
    getrandom::fill(&mut bytes).expect("the system has a random generator");
    bytes
}

pub fn entropy() -> u64 {
    u64::from_le_bytes(random_bytes())
}

pub fn id() -> uuid::Uuid {
    uuid::Builder::from_random_bytes(random_bytes()).into_uuid()
}

/// 192 random bits.
pub fn token() -> String {
    hex::encode(random_bytes::<24>())
}

/// Five random bits a character, without the letters that people misread.
pub fn code<const LENGTH: usize>() -> String {
    const ALPHABET: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
    let symbols = random_bytes::<LENGTH>().map(|byte| char::from(ALPHABET[usize::from(byte % 32)]));
    symbols.iter().collect()
}

/// A code as someone has typed or pasted it, perhaps with its link around it.
pub fn typed_code(typed: &str) -> String {
    let last_part = typed.trim().trim_end_matches('/').rsplit(['/', '#']).next();
    let symbols = last_part
        .unwrap_or_default()
        .nfkc()
        .filter(char::is_ascii_alphanumeric);
    symbols
        .map(|symbol| match symbol.to_ascii_lowercase() {
            'o' => '0',
            'i' | 'l' => '1',
            other => other,
        })
        .collect()
}

/// Hex SHA-256, which is enough for secrets that are random.
pub fn digest(text: &str) -> String {
    hex::encode(Sha256::digest(text))
}

/// Binds a player to a layout without showing it.
pub fn commitment(salt: &str, layout: &str) -> String {
    digest(&format!("{salt}:{layout}"))
}

/// Keyboards differ in the Unicode form that they type.
fn normal_password(password: &str) -> String {
    password.nfkc().collect()
}

/// Compares digests, so that the time taken says nothing of the password.
pub fn same_password(one: &str, other: &str) -> bool {
    digest(&normal_password(one)) == digest(&normal_password(other))
}

pub async fn hash_password(password: &str) -> Outcome<String> {
    if password.chars().count() > PASSWORD_CHARS {
        return Err(errors::too_long("password", PASSWORD_CHARS, "characters"));
    }
    let password = normal_password(password);
    let hashed = hashing(move || {
        let salt = SaltString::encode_b64(&random_bytes::<16>())?;
        let hash = Argon2::default().hash_password(password.as_bytes(), &salt);
        hash.map(|hash| hash.to_string())
    });
    hashed.await?.map_err(|_| errors::unavailable())
}

pub async fn verify_password(password: &str, hash: &str) -> Outcome<bool> {
    let (password, hash) = (normal_password(password), hash.to_owned());
    hashing(move || {
        PasswordHash::new(&hash)
            .and_then(|hash| Argon2::default().verify_password(password.as_bytes(), &hash))
            .is_ok()
    })
    .await
}

async fn hashing<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Outcome<T> {
    let permit = HASHING.acquire().await;
    let done = tokio::task::spawn_blocking(move || {
        let _held_even_if_the_caller_leaves = permit;
        work()
    });
    done.await.map_err(|_| errors::unavailable())
}
