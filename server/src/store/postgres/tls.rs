//! TLS to PostgreSQL. A certificate is always verified.
//!
//! The recipes in PostgreSQL's manual make certificates that `psql` takes and the web's rules do
//! not: one that is its own authority, one of X.509 version 1, one with only a common name.
//! They are taken here too, but only under an authority that the host has named.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, bail, ensure};
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{verify_server_cert_signed_by_trust_anchor, verify_server_name};
use rustls::crypto::{WebPkiSupportedAlgorithms, verify_tls13_signature_with_raw_key};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{
    CertificateDer, PrivateKeyDer, ServerName, SignatureVerificationAlgorithm,
    SubjectPublicKeyInfoDer, UnixTime,
};
use rustls::server::ParsedCertificate;
use rustls::{
    CertificateError, ClientConfig, DigitallySignedStruct, Error, RootCertStore, SignatureScheme,
};
use tokio_postgres_rustls::MakeRustlsConnect;
use x509_cert::der::oid::db::rfc4519::COMMON_NAME;
use x509_cert::der::{Decode, Encode};
use x509_cert::ext::pkix::name::GeneralName;
use x509_cert::ext::pkix::{NameConstraints, SubjectAltName};
use x509_cert::{Certificate, Version};

#[derive(Default)]
pub struct TlsOptions {
    /// In place of the system's.
    pub authorities: Option<PathBuf>,
    /// `sslmode=verify-ca`.
    pub takes_any_name: bool,
    pub certificate: Option<PathBuf>,
    pub key: Option<PathBuf>,
}

impl TlsOptions {
    pub fn names_a_file(&self) -> bool {
        self.authorities.is_some() || self.certificate.is_some()
    }

    pub fn connector(self, is_used: bool) -> anyhow::Result<MakeRustlsConnect> {
        let options = if is_used { self } else { Self::default() };
        // The warning is about post-quantum key exchange, which would need a large C library.
        #[allow(deprecated)]
        let provider = Arc::new(rustls::crypto::ring::default_provider());
        let mut roots = RootCertStore::empty();
        let named = match &options.authorities {
            Some(path) => read_certificates(path, "sslrootcert")?,
            None => Vec::new(),
        };
        roots.add_parsable_certificates(match is_used && named.is_empty() {
            true => rustls_native_certs::load_native_certs().certs,
            false => named.clone(),
        });
        let verifier = Verifier {
            // Anyone can get some certificate from a public authority.
            takes_any_name: options.takes_any_name && !named.is_empty(),
            named: named.iter().filter_map(|der| parse(der).ok()).collect(),
            roots,
            algorithms: provider.signature_verification_algorithms,
        };
        let builder = ClientConfig::builder_with_provider(provider)
            .with_safe_default_protocol_versions()?
            .dangerous()
            .with_custom_certificate_verifier(Arc::new(verifier));
        let mut config = match (&options.certificate, &options.key) {
            (None, None) => builder.with_no_client_auth(),
            (Some(certificate), Some(key)) => {
                let chain = read_certificates(certificate, "sslcert")?;
                let key = PrivateKeyDer::from_pem_file(key).with_context(|| {
                    format!(
                        "cannot read an unencrypted key from the `sslkey` {}",
                        key.display()
                    )
                })?;
                // The usual way would compare the two, and cannot read a certificate of version 1.
                let key = builder.crypto_provider().key_provider.load_private_key(key);
                let identity =
                    rustls::sign::CertifiedKey::new(chain, key.context("cannot use the `sslkey`")?);
                builder.with_client_cert_resolver(Arc::new(rustls::sign::SingleCertAndKey::from(
                    identity,
                )))
            }
            _ => bail!("`sslcert` and `sslkey` in --database-url need each other"),
        };
        // `sslnegotiation=direct` needs it.
        config.alpn_protocols = vec![b"postgresql".to_vec()];
        Ok(MakeRustlsConnect::new(config))
    }
}

fn read_certificates(path: &Path, option: &str) -> anyhow::Result<Vec<CertificateDer<'static>>> {
    let certificates: Vec<_> = CertificateDer::pem_file_iter(path)
        .and_then(Iterator::collect)
        .with_context(|| format!("cannot read the `{option}` {}", path.display()))?;
    ensure!(
        !certificates.is_empty(),
        "the `{option}` {} holds no certificate in PEM form",
        path.display()
    );
    Ok(certificates)
}

#[derive(Debug)]
struct Verifier {
    roots: RootCertStore,
    /// Those of `sslrootcert`.
    named: Vec<Certificate>,
    takes_any_name: bool,
    algorithms: WebPkiSupportedAlgorithms,
}

impl Verifier {
    /// Whether the host has named this very certificate, or the signer of one of version 1,
    /// which has no extension that could limit its use.
    fn vouches_for(&self, certificate: &Certificate) -> bool {
        let body = &certificate.tbs_certificate;
        let has_signed = |authority: &Certificate| {
            let (signed, signature) = (body.to_der(), certificate.signature.raw_bytes());
            authority.tbs_certificate.subject == body.issuer
                && !limits_names(authority)
                && signed.is_ok_and(|signed| {
                    check_signature(authority, self.algorithms.all, &signed, signature).is_ok()
                })
        };
        self.named.contains(certificate)
            || (body.version == Version::V1 && self.named.iter().any(has_signed))
    }
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        presented: &CertificateDer<'_>,
        intermediates: &[CertificateDer<'_>],
        host: &ServerName<'_>,
        _ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        let (certificate, for_web) = (parse(presented)?, ParsedCertificate::try_from(presented));
        if self.vouches_for(&certificate) {
            check_dates(&certificate, now)?;
        } else if certificate.tbs_certificate.version == Version::V1 {
            return Err(CertificateError::UnknownIssuer.into());
        } else {
            let (leaf, all) = (for_web.as_ref().map_err(Error::clone)?, self.algorithms.all);
            verify_server_cert_signed_by_trust_anchor(leaf, &self.roots, intermediates, now, all)?;
        }
        // An authority's limits on names are checked against alternative names alone.
        let is_limited = |der| parse(der).map_or(true, |signer| limits_names(&signer));
        let takes_common_name = !self.named.is_empty()
            && !self.named.iter().any(limits_names)
            && !intermediates.iter().any(is_limited);
        let names = names_for(&certificate, host, takes_common_name);
        if self.takes_any_name
            || for_web.is_ok_and(|leaf| verify_server_name(&leaf, host).is_ok())
            || (takes_common_name && names.iter().any(|name| fits(name, &host.to_str())))
        {
            return Ok(ServerCertVerified::assertion());
        }
        Err(Error::from(CertificateError::NotValidForNameContext {
            expected: host.to_owned(),
            presented: names,
        }))
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        let mut schemes = self.algorithms.mapping.iter();
        let scheme = schemes.find(|(scheme, _)| *scheme == signed.scheme);
        let algorithms = scheme.map_or(&[][..], |(_, algorithms)| algorithms);
        check_signature(
            &parse(certificate)?,
            algorithms,
            message,
            signed.signature(),
        )
        .map(|()| HandshakeSignatureValid::assertion())
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        let key = public_key(&parse(certificate)?)?;
        verify_tls13_signature_with_raw_key(message, &key, signed, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}

fn parse(der: &CertificateDer<'_>) -> Result<Certificate, Error> {
    Certificate::from_der(der).map_err(|_| CertificateError::BadEncoding.into())
}

fn public_key(owner: &Certificate) -> Result<SubjectPublicKeyInfoDer<'static>, Error> {
    let der = owner.tbs_certificate.subject_public_key_info.to_der();
    Ok(der.map_err(|_| CertificateError::BadEncoding)?.into())
}

fn check_signature(
    signer: &Certificate,
    algorithms: &[&dyn SignatureVerificationAlgorithm],
    message: &[u8],
    signature: &[u8],
) -> Result<(), Error> {
    let der = public_key(signer)?;
    let key =
        webpki::RawPublicKeyEntity::try_from(&der).map_err(|_| CertificateError::BadEncoding)?;
    match (algorithms.iter())
        .any(|&algorithm| key.verify_signature(algorithm, message, signature).is_ok())
    {
        true => Ok(()),
        false => Err(CertificateError::BadSignature.into()),
    }
}

fn check_dates(certificate: &Certificate, now: UnixTime) -> Result<(), CertificateError> {
    let validity = &certificate.tbs_certificate.validity;
    let [from, until] =
        [validity.not_before, validity.not_after].map(|at| at.to_unix_duration().as_secs());
    match now.as_secs() {
        now if now < from => Err(CertificateError::NotValidYet),
        now if now > until => Err(CertificateError::Expired),
        _ => Ok(()),
    }
}

fn limits_names(authority: &Certificate) -> bool {
    !matches!(authority.tbs_certificate.get::<NameConstraints>(), Ok(None))
}

/// As in libpq, the common name counts unless there is an alternative name of the host's kind.
fn names_for(certificate: &Certificate, host: &ServerName<'_>, with_common: bool) -> Vec<String> {
    let body = &certificate.tbs_certificate;
    let Ok(alternatives) = body.get::<SubjectAltName>() else {
        return Vec::new();
    };
    let (mut names, mut has_its_kind) = (Vec::new(), false);
    let is_address = matches!(host, ServerName::IpAddress(_));
    for name in alternatives.into_iter().flat_map(|(_, list)| list.0) {
        match name {
            GeneralName::DnsName(name) => {
                has_its_kind |= !is_address;
                names.push(name.to_string());
            }
            GeneralName::IpAddress(_) => has_its_kind |= is_address,
            _ => {}
        }
    }
    let mut attributes = body.subject.0.iter().flat_map(|part| part.0.iter());
    if let Some(common) = attributes.find(|attribute| attribute.oid == COMMON_NAME)
        && with_common
        && !has_its_kind
    {
        names.push(String::from_utf8_lossy(common.value.value()).into_owned());
    }
    names
}

/// A leading `*` stands for one label.
fn fits(name: &str, host: &str) -> bool {
    match (name.strip_prefix("*."), host.split_once('.')) {
        (Some(domain), Some((_, hosts_domain))) => domain.eq_ignore_ascii_case(hosts_domain),
        _ => name.eq_ignore_ascii_case(host),
    }
}
