//! `boardhall move-to-postgres`.

use std::pin::pin;

use anyhow::{Context, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use rusqlite::OpenFlags;
use tokio_postgres::Transaction;
use tokio_postgres::binary_copy::BinaryCopyInWriter;

use crate::base::settings::Storage;
use crate::store::postgres::{Address, Connection, Tenancy};
use crate::store::{MIGRATIONS, Value, sqlite};

/// The keys that each database counts up by itself.
const COUNTERS: [(&str, &str); 3] = [("matches", "key"), ("chat", "line"), ("outbox", "id")];

pub async fn run(storage: &Storage) -> anyhow::Result<()> {
    let url = storage
        .database_url()
        .context("name the PostgreSQL database with --database-url")?;
    let file = sqlite::existing_file(&storage.data)?;
    let _folder = sqlite::claim_folder(&storage.data)?;
    let mut source = sqlite::connect(&file, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    let mut target = Connection::open(&Address::parse(url)?).await?;
    let transaction = target.client.transaction().await?;
    Tenancy::Alone.take(&transaction).await?;
    let visitors = transaction.query_one(
        "SELECT COUNT(*) FROM players WHERE bot = 0 OR created_at > 0",
        &[],
    );
    ensure!(
        visitors.await?.get::<_, i64>(0) == 0,
        "that database holds a hall already, and nothing was changed; name an empty one"
    );

    // Never committed, so that the release that wrote the folder can still open it.
    let source = source.transaction()?;
    sqlite::migrate_to(&source, MIGRATIONS.len())?;
    let tables = tables(&source)?;
    let progress = ProgressBar::new(tables.iter().map(|(_, rows)| rows).sum());
    progress.set_style(ProgressStyle::with_template(
        "{bar:40} {human_pos}/{human_len} rows, {eta} left",
    )?);
    for (table, rows) in &tables {
        let copied = copy(&source, &transaction, table, &progress).await;
        let copied =
            copied.with_context(|| format!("cannot copy `{table}`, and nothing was changed"))?;
        ensure!(
            copied == *rows,
            "`{table}` changed meanwhile, and nothing was moved"
        );
        progress.suspend(|| eprintln!("{table}: {rows} rows"));
    }
    progress.finish_and_clear();
    for (table, column) in COUNTERS {
        let last = "SELECT COALESCE(MAX(seq), 0) FROM sqlite_sequence WHERE name = ?1";
        let last: i64 = source.query_row(last, [table], |row| row.get(0))?;
        let count_on = "SELECT setval(pg_get_serial_sequence($1, $2), $3, false)";
        transaction
            .execute(count_on, &[&table, &column, &(last + 1)])
            .await?;
    }
    transaction.batch_execute("ANALYZE").await?;
    transaction.commit().await?;
    println!(
        "The hall is in PostgreSQL. Serve it with --database-url; {} is no longer used.",
        storage.data.display()
    );
    Ok(())
}

/// Each with its number of rows.
fn tables(source: &rusqlite::Connection) -> rusqlite::Result<Vec<(String, u64)>> {
    let list = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%' ORDER BY name";
    let mut list = source.prepare(list)?;
    let counted = list.query_map([], |row| {
        let table: String = row.get(0)?;
        let rows = source.query_row(&format!("SELECT COUNT(*) FROM \"{table}\""), [], |row| {
            row.get(0)
        })?;
        Ok((table, rows))
    });
    counted?.collect()
}

/// The same migrations made both tables, so their columns are in the same order.
async fn copy(
    source: &rusqlite::Connection,
    target: &Transaction<'_>,
    table: &str,
    progress: &ProgressBar,
) -> anyhow::Result<u64> {
    let all = format!("SELECT * FROM \"{table}\"");
    target
        .batch_execute(&format!("DELETE FROM \"{table}\""))
        .await?;
    let described = target.prepare(&all).await?;
    let types: Vec<_> = described
        .columns()
        .iter()
        .map(|column| column.type_().clone())
        .collect();
    let sink = target
        .copy_in(&format!("COPY \"{table}\" FROM STDIN BINARY"))
        .await?;
    let mut writer = pin!(BinaryCopyInWriter::new(sink, &types));
    let mut select = source.prepare(&all)?;
    let mut rows = select.query([])?;
    while let Some(row) = rows.next()? {
        let values = (0..types.len()).map(|column| row.get_ref(column).map(Value::from));
        writer
            .as_mut()
            .write_raw(values.collect::<Result<Vec<_>, _>>()?)
            .await?;
        progress.inc(1);
    }
    Ok(writer.finish().await?)
}
