//! QR codes for the links that the browser client shows.

use axum::response::Response;
use qrcode::render::svg;
use qrcode::{EcLevel, QrCode};

use super::Handled;
use super::costly::Costly;
use super::extract::RawBody;
use crate::base::errors;

/// A phone cannot read a much denser code off a screen.
const LINK_BYTES: usize = 1000;

/// The link comes as the body, since it may hold a secret that no log should keep.
pub async fn draw(costly: Costly, RawBody(link): RawBody) -> Handled<Response> {
    if link.len() > LINK_BYTES {
        return Err(errors::too_long("link", LINK_BYTES, "bytes").into());
    }
    let draw = move || {
        let code = QrCode::with_error_correction_level(link, EcLevel::L);
        let code = code.map_err(errors::bad_request)?;
        Ok(code
            .render::<svg::Color>()
            .module_dimensions(1, 1)
            .build()
            .into_bytes())
    };
    costly.respond("image/svg+xml", draw).await
}
