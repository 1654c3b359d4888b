//! Ids, tokens and codes. All randomness comes from the system's generator.

use unicode_normalization::UnicodeNormalization;

#[cfg(test)]
thread_local! {
    /// Stands in for the system's generator on a thread that runs a simulation.
    pub static SEEDED: std::cell::RefCell<Option<fastrand::Rng>> = const { std::cell::RefCell::new(None) };
}

pub fn random_bytes<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    #[cfg(test)]
    if SEEDED.with_borrow_mut(|seeded| {
        seeded
            .as_mut()
            .map(|seeded| seeded.fill(&mut bytes))
            .is_some()
    }) {
        return bytes;
    }
    getrandom::fill(&mut bytes).expect("the system has a random generator");
    bytes
}

pub fn entropy() -> u64 {
    u64::from_le_bytes(random_bytes())
}

pub fn uuid() -> uuid::Uuid {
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
