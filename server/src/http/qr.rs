//! QR codes for the links that the browser client shows.

use axum::http::header;
use axum::response::IntoResponse;
use qrcode::render::svg;
use qrcode::{EcLevel, QrCode};

use super::Answer;
use super::api::compute;
use super::caller::{Caller, RawBody};
use crate::errors;

/// A phone cannot read a much denser code off a screen.
const LINK_BYTES: usize = 1000;

/// The link comes as the body, since it may hold a secret that no log should keep.
pub async fn draw(_: Caller, RawBody(link): RawBody) -> Answer<impl IntoResponse> {
    if link.len() > LINK_BYTES {
        return Err(errors::too_long("link", LINK_BYTES, "bytes").into());
    }
    let image = compute(move || {
        let code = QrCode::with_error_correction_level(link, EcLevel::L);
        let code = code.map_err(errors::bad_request)?;
        Ok(code.render::<svg::Color>().module_dimensions(1, 1).build())
    });
    Ok(([(header::CONTENT_TYPE, "image/svg+xml")], image.await?))
}
