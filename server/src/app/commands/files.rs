//! `boardhall verify`, and what it shares with `boardhall import`.

mod import;

use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};
use boardhall_protocol::Record;
pub use import::{Import, import};
use serde_json::Value;

use crate::base::text;
use crate::domain::files;

const FILE_MIB: u64 = 256;

fn read(path: &Path) -> anyhow::Result<Vec<u8>> {
    let (mut bytes, most) = (Vec::new(), FILE_MIB << 20);
    match path == "-" {
        true => std::io::stdin().take(most + 1).read_to_end(&mut bytes),
        false => File::open(path).and_then(|file| file.take(most + 1).read_to_end(&mut bytes)),
    }
    .with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(
        bytes.len() as u64 <= most,
        "{} is over {FILE_MIB} MiB; split it",
        path.display()
    );
    Ok(bytes)
}

/// JSON as an editor or a Windows shell may have saved it.
fn decode(bytes: &[u8]) -> String {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    text.into_owned()
}

/// The records in a record, a list of them, an import's answer or an account's export.
fn records_in(mut value: Value) -> Vec<Value> {
    let list = ["records", "matches"]
        .into_iter()
        .find_map(|field| Some(value.get_mut(field)?.take()));
    match list.unwrap_or(value) {
        Value::Array(records) => records,
        record => vec![record],
    }
}

pub fn verify(paths: &[PathBuf]) -> anyhow::Result<()> {
    let (mut total, mut unsound) = (0, 0);
    for path in paths {
        let label = match paths.len() {
            1 => String::new(),
            _ => format!("{}: ", path.display()),
        };
        let counts = verify_file(path, &label)?;
        (total, unsound) = (total + counts.0, unsound + counts.1);
    }
    ensure!(unsound == 0, "{unsound} of {total} records are not sound");
    Ok(())
}

/// Gives the number of records, and of those that are not sound.
fn verify_file(path: &Path, label: &str) -> anyhow::Result<(usize, usize)> {
    let json = decode(&read(path)?);
    let mut output = std::io::stdout().lock();
    let (mut total, mut unsound) = (0, 0);
    let not_json = || format!("{label}this is not JSON; `boardhall import` reads game files");
    for value in serde_json::Deserializer::from_str(&json).into_iter() {
        for value in records_in(value.with_context(not_json)?) {
            total += 1;
            let record = match value["type"] == "error" {
                true => Err(anyhow!("it is the error {}", value["message"])),
                false => serde_json::from_value::<Record>(value).context("it is no record"),
            };
            let verdict = match record.and_then(|record| files::verify(&record)) {
                Ok(summary) => format!("is sound: {summary}"),
                Err(cause) => {
                    unsound += 1;
                    format!("is not sound: {cause:#}")
                }
            };
            writeln!(output, "{label}record {total} {}", text::one_line(&verdict))?;
        }
    }
    ensure!(total > 0, "{} holds no record", path.display());
    Ok((total, unsound))
}
