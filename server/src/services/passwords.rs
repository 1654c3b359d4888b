//! Hashing and checking passwords.

use std::net::IpAddr;

use argon2::password_hash::{self, Output, ParamsString, Salt, SaltString};
use argon2::{Algorithm, Argon2, Block, Params, PasswordHash, Version};
use parking_lot::Mutex;
use unicode_normalization::UnicodeNormalization;

use crate::base::digest::digest;
use crate::base::errors::{self, Outcome};
use crate::base::ids::Payer;
use crate::base::limits::PASSWORD_CHARS;
use crate::base::secrets;
use crate::domain::places::Password;
use crate::runtime::compute::Priority;
use crate::runtime::hall::Hall;

/// Allocators keep a freed block of Argon2's 19 MiB for good, once for each thread. One of over
/// 32 MiB goes back to the system, and its unused part is never touched.
const BLOCKS_ASKED_FOR: usize = 33 << 10;

/// Keyboards differ in the Unicode form that they type.
fn normal(password: &str) -> String {
    password.nfkc().collect()
}

fn argon2id(password: &str, salt: Salt, params: Params) -> password_hash::Result<Output> {
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _turn = ONE_AT_A_TIME.lock();
    let mut blocks = Vec::with_capacity(BLOCKS_ASKED_FOR);
    blocks.resize(params.block_count(), Block::new());
    let mut salt_bytes = [0; Salt::MAX_LENGTH];
    let salt = salt.decode_b64(&mut salt_bytes)?;
    let length = params.output_len().unwrap_or(Params::DEFAULT_OUTPUT_LEN);
    let argon2 = Argon2::new(Algorithm::Argon2id, Version::V0x13, params);
    Output::init_with(length, |output| {
        Ok(
            argon2.hash_password_into_with_memory(
                password.as_bytes(),
                salt,
                output,
                &mut blocks,
            )?,
        )
    })
}

fn make_hash(password: &str) -> password_hash::Result<String> {
    let salt = SaltString::encode_b64(&secrets::random_bytes::<16>())?;
    let hash = PasswordHash {
        algorithm: Algorithm::Argon2id.ident(),
        version: Some(Version::V0x13.into()),
        params: ParamsString::try_from(&Params::DEFAULT)?,
        salt: Some(salt.as_salt()),
        hash: Some(argon2id(password, salt.as_salt(), Params::DEFAULT)?),
    };
    Ok(hash.to_string())
}

fn fits_hash(password: &str, hash: &str) -> Option<bool> {
    let hash = PasswordHash::new(hash).ok()?;
    let made = argon2id(password, hash.salt?, Params::try_from(&hash).ok()?);
    Some(made.ok()? == hash.hash?)
}

pub async fn hash(hall: &Hall, payer: impl Into<Payer>, password: &str) -> Outcome<String> {
    if password.chars().count() > PASSWORD_CHARS {
        return Err(errors::too_long("password", PASSWORD_CHARS, "characters"));
    }
    let password = normal(password);
    let hashed = hall.pool.run(payer.into(), Priority::Waiting, move || {
        make_hash(&password)
    });
    hashed.await?.map_err(|_| errors::unavailable())
}

pub async fn fits(hall: &Hall, from: IpAddr, typed: &str, hash: &str) -> Outcome<bool> {
    let (typed, hash) = (typed.to_owned(), hash.to_owned());
    let check = move || fits_hash(&normal(&typed), &hash) == Some(true);
    hall.pool.run(from.into(), Priority::Waiting, check).await
}

/// A wrong one counts against the address.
pub async fn require(
    hall: &Hall,
    from: IpAddr,
    typed: &str,
    password: Option<&Password>,
) -> Outcome {
    let check = async {
        let is_right = match password {
            // Digests are compared, so that the time taken says nothing of the password.
            Some(Password::Plain(plain)) => digest(&normal(plain)) == digest(&normal(typed)),
            Some(Password::Hashed(hash)) => fits(hall, from, typed, hash).await?,
            None => false,
        };
        is_right.then_some(()).ok_or_else(errors::wrong_password)
    };
    hall.throttle.guess(from, check).await
}

#[cfg(test)]
mod tests {
    use argon2::{PasswordHasher, PasswordVerifier};

    use super::*;

    #[test]
    fn hashes_are_those_of_the_librarys_own_defaults() {
        let (library, ours) = (Argon2::default(), make_hash("sesame").unwrap());
        assert!(
            library
                .verify_password(b"sesame", &PasswordHash::new(&ours).unwrap())
                .is_ok()
        );
        let salt = SaltString::encode_b64(&[7; 16]).unwrap();
        let theirs = library.hash_password(b"sesame", &salt).unwrap().to_string();
        assert_eq!(
            ["sesame", "barley"].map(|typed| fits_hash(typed, &theirs)),
            [Some(true), Some(false)]
        );
    }
}
