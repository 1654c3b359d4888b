//! The storage format of a file: which it is, and bringing it up to date.

use anyhow::Context;
use rusqlite::{Connection, TransactionBehavior};

use crate::store::MIGRATIONS;
use crate::store::database::check_version;

pub fn stored_version(connection: &Connection) -> anyhow::Result<usize> {
    let version = connection.pragma_query_value(None, "user_version", |row| row.get(0))?;
    check_version(version)?;
    Ok(version)
}

pub fn migrate(connection: &mut Connection) -> anyhow::Result<()> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    migrate_to(&transaction, MIGRATIONS.len())?;
    Ok(transaction.commit()?)
}

/// For a caller that has begun a transaction.
pub fn migrate_to(connection: &Connection, last: usize) -> anyhow::Result<()> {
    for version in stored_version(connection)? + 1..=last {
        let migration = MIGRATIONS[version - 1]
            .replace("{key}", "INTEGER PRIMARY KEY AUTOINCREMENT")
            .replace("{clustered}", "WITHOUT ROWID");
        connection
            .execute_batch(&migration)
            .with_context(|| format!("migration {version} failed"))?;
        connection.pragma_update(None, "user_version", version)?;
    }
    Ok(())
}

/// Any program may number its files as we do, so this looks for every column of that format.
pub fn holds_a_hall(connection: &Connection) -> anyhow::Result<bool> {
    let found = columns(connection)?;
    if !found.contains(&"hall.clock".to_owned()) {
        return Ok(false);
    }
    let (version, model) = (stored_version(connection)?, Connection::open_in_memory()?);
    migrate_to(&model, version)?;
    Ok(version > 0 && columns(&model)?.iter().all(|column| found.contains(column)))
}

fn columns(connection: &Connection) -> rusqlite::Result<Vec<String>> {
    let list =
        "SELECT t.name || '.' || c.name FROM pragma_table_list t, pragma_table_info(t.name) c
                WHERE t.type = 'table' AND t.name NOT LIKE 'sqlite%'";
    let mut list = connection.prepare(list)?;
    list.query_map([], |row| row.get(0))?.collect()
}
