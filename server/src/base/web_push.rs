//! The standards of Web Push: where a push may go, how it is encrypted (RFC 8291), and how the
//! server signs it (RFC 8292).

use std::str::FromStr;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD as BASE64;
use ring::rand::SystemRandom;
use ring::signature::{ECDSA_P256_SHA256_FIXED_SIGNING as ES256, EcdsaKeyPair, KeyPair};
use serde_json::json;
use url::Url;
use web_push_native::Auth;
use web_push_native::p256::PublicKey;

use super::errors::{self, Outcome};
use super::limits::ENDPOINT_BYTES;

/// Of Chrome, Chromium, Firefox, Safari and Edge. Other browsers use one of these.
const BROWSER_MAKERS: &[&str] = &[
    "https://fcm.googleapis.com",
    "https://jmt17.google.com",
    "https://updates.push.services.mozilla.com",
    "https://*.push.apple.com",
    "https://*.notify.windows.com",
];
/// Services take at most a day, and their clocks may differ from ours.
const SIGNATURE_LIFE_S: u64 = 12 * 3600;
const RECORD_BYTES: u32 = 4096;

/// The origins that an endpoint may have. Any player can name an endpoint, so without this list
/// they could make the server send requests into its own network.
#[derive(Clone)]
pub struct PushHosts(Vec<Url>);

impl FromStr for PushHosts {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let list = Some(text.trim())
            .filter(|list| !list.is_empty())
            .unwrap_or("browsers");
        let origin = |text: &str| {
            let url = web_address(text).filter(|url| url.path() == "/" && url.query().is_none());
            url.ok_or("write origins, such as https://push.example.org, with commas between them")
        };
        let origins = list.split(',').flat_map(|entry| match entry.trim() {
            "browsers" => BROWSER_MAKERS.to_vec(),
            "none" | "" => Vec::new(),
            origin => vec![origin],
        });
        origins.map(origin).collect::<Result<_, _>>().map(Self)
    }
}

fn web_address(text: &str) -> Option<Url> {
    let url = Url::parse(text).ok()?;
    let has_login = !url.username().is_empty() || url.password().is_some();
    (matches!(url.scheme(), "http" | "https") && !has_login).then_some(url)
}

impl PushHosts {
    pub fn are_none(&self) -> bool {
        self.0.is_empty()
    }

    pub fn admit(&self, endpoint: &str) -> Outcome<Url> {
        if endpoint.len() > ENDPOINT_BYTES {
            return Err(errors::too_long("endpoint", ENDPOINT_BYTES, "bytes"));
        }
        let url = web_address(endpoint)
            .ok_or_else(|| errors::bad_field("endpoint", "must be a web address"))?;
        let host = url.host_str().unwrap_or_default();
        let covers = |allowed: &Url| {
            let pattern = allowed.host_str().unwrap_or_default();
            let is_below = |suffix: &str| suffix.starts_with('.') && host.ends_with(suffix);
            (allowed.scheme(), allowed.port()) == (url.scheme(), url.port())
                && pattern.strip_prefix('*').map_or(pattern == host, is_below)
        };
        match self.0.iter().any(covers) {
            true => Ok(url),
            false => Err(errors::push_host_refused(&origin_of(&url))),
        }
    }
}

pub fn origin_of(url: &Url) -> String {
    url.origin().ascii_serialization()
}

/// Some browsers pad their base64, and some pages use its other alphabet.
fn decode(text: &str) -> Option<Vec<u8>> {
    let text = text.trim().trim_end_matches('=');
    BASE64.decode(text.replace('+', "-").replace('/', "_")).ok()
}

/// What lets one browser, and not its push service, read a payload.
pub struct DeviceKeys {
    public: PublicKey,
    auth: Auth,
}

impl DeviceKeys {
    pub fn read(p256dh: &str, auth: &str) -> Outcome<Self> {
        let public = decode(p256dh).and_then(|bytes| PublicKey::from_sec1_bytes(&bytes).ok());
        let auth = decode(auth).and_then(|bytes| <[u8; 16]>::try_from(bytes).ok());
        let bad = |field, what| errors::bad_field(field, &format!("must be {what} in base64url"));
        Ok(Self {
            public: public.ok_or_else(|| bad("keys.p256dh", "a P-256 public key"))?,
            auth: auth.ok_or_else(|| bad("keys.auth", "16 bytes"))?.into(),
        })
    }

    pub fn encrypt(&self, payload: Vec<u8>) -> Option<Vec<u8>> {
        let mut body = web_push_native::encrypt(payload, &self.public, &self.auth).ok()?;
        // The library declares the record's exact size, where RFC 8291 asks for a greater one.
        body.get_mut(16..20)?
            .copy_from_slice(&RECORD_BYTES.to_be_bytes());
        Some(body)
    }
}

/// The hall's own key. A subscription takes pushes only from the key that it was made with.
pub struct ServerKey(EcdsaKeyPair);

impl ServerKey {
    /// A new one, as it is stored.
    pub fn draw() -> String {
        let key = EcdsaKeyPair::generate_pkcs8(&ES256, &SystemRandom::new());
        BASE64.encode(key.expect("the system has a random generator"))
    }

    pub fn from_stored(text: &str) -> Option<Self> {
        let key = EcdsaKeyPair::from_pkcs8(&ES256, &decode(text)?, &SystemRandom::new());
        key.ok().map(Self)
    }

    pub fn public(&self) -> String {
        BASE64.encode(self.0.public_key())
    }

    /// The `Authorization` of a push to this endpoint. `contact` is for the service's staff.
    pub fn authorize(&self, endpoint: &Url, contact: &str, date_ms: u64) -> Option<String> {
        let expiry = date_ms / 1000 + SIGNATURE_LIFE_S;
        let parts = [
            json!({"typ": "JWT", "alg": "ES256"}),
            json!({"aud": origin_of(endpoint), "exp": expiry, "sub": contact}),
        ];
        let signed = parts.map(|part| BASE64.encode(part.to_string())).join(".");
        let signature = self.0.sign(&SystemRandom::new(), signed.as_bytes()).ok()?;
        let (signature, public) = (BASE64.encode(signature), self.public());
        Some(format!("vapid t={signed}.{signature}, k={public}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_endpoint_needs_the_scheme_host_and_port_of_a_listed_origin() {
        let hosts = "https://push.test, https://*.wide.test/,http://127.0.0.1:9";
        let hosts: PushHosts = hosts.parse().unwrap();
        for (endpoint, is_admitted) in [
            ("https://push.test/a?b", true),
            ("https://PUSH.test:443/a", true),
            ("https://eu.wide.test/a", true),
            ("http://127.0.0.1:9/a", true),
            ("http://127.0.0.1:90/a", false),
            ("http://push.test/a", false),
            ("https://push.test:8443/a", false),
            ("https://eu.push.test/a", false),
            ("https://push.test.other.test/a", false),
            ("https://push.test@other.test/a", false),
            ("https://other.test\\@push.test/a", false),
            ("https://user@push.test/a", false),
            ("https://worldwide.test/a", false),
            ("ftp://push.test/a", false),
            ("push.test", false),
        ] {
            assert_eq!(hosts.admit(endpoint).is_ok(), is_admitted, "{endpoint}");
        }
    }

    #[test]
    fn the_list_is_the_browser_makers_unless_the_host_names_origins_or_none() {
        let read = |text: &str| text.parse::<PushHosts>();
        let usual = read("").unwrap().0;
        assert!(usual.len() == 5 && usual.iter().all(|url| url.scheme() == "https"));
        assert_eq!(read("browsers, https://push.test").unwrap().0.len(), 6);
        assert!(read("none").unwrap().are_none());
        assert!(read("push.test").is_err() && read("https://push.test/path").is_err());
    }
}
