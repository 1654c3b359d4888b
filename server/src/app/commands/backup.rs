//! `boardhall backup` and `boardhall restore`.

use std::fs::{self, File};
use std::io::{IsTerminal, Read};
use std::path::Path;

use anyhow::{Context, anyhow, ensure};
use rusqlite::{Connection, OpenFlags};

use crate::base::{secrets, time};
use crate::store::sqlite;

const SQLITE_MARK: &[u8] = b"SQLite format 3\0";

/// A copy of a hall holds hidden pieces and password hashes.
fn create_private(path: &Path) -> std::io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
        .read(true)
        .write(true)
        .create(true)
        .truncate(true)
        .open(path)
}

fn copy_into(source: &Connection, path: &Path) -> anyhow::Result<File> {
    let file = create_private(path)?;
    let path = std::path::absolute(path)?;
    source.pragma_update(None, "page_size", sqlite::PAGE_BYTES)?;
    source.execute(
        "VACUUM INTO ?1",
        [path.to_str().context("the name is not UTF-8")?],
    )?;
    Ok(file)
}

pub fn run(data: &Path, target: &Path) -> anyhow::Result<()> {
    let source = sqlite::connect(
        &sqlite::existing_file(data)?,
        OpenFlags::SQLITE_OPEN_READ_WRITE,
    )?;
    if target == "-" {
        return print(&source, data);
    }
    ensure!(
        !target.exists(),
        "{} exists already; remove it, or choose another name",
        target.display()
    );
    // The name is taken only by a whole copy.
    let partial = target.with_added_extension("partial");
    let copy = || -> anyhow::Result<()> {
        copy_into(&source, &partial)?.sync_all()?;
        Ok(fs::rename(&partial, target)?)
    };
    copy()
        .inspect_err(|_| drop(fs::remove_file(&partial)))
        .with_context(|| format!("cannot write {}", target.display()))?;
    println!("{}", target.display());
    Ok(())
}

/// For a container, in which the data's folder is the only writable one.
fn print(source: &Connection, data: &Path) -> anyhow::Result<()> {
    let mut output = std::io::stdout().lock();
    ensure!(
        !output.is_terminal(),
        "a backup is not text; send it to a file with `> FILE`"
    );
    let spool = data.join(format!("backup-{}.partial", secrets::code::<8>()));
    let copy = copy_into(source, &spool);
    let _ = fs::remove_file(&spool);
    let mut copy = copy.with_context(|| format!("cannot write {}", spool.display()))?;
    let written =
        std::io::copy(&mut copy, &mut output).and_then(|_| std::io::Write::flush(&mut output));
    // As an `io::Error`, a closed pipe would count as success.
    written.map_err(|cause| anyhow!("cannot write the backup: {cause}"))
}

pub fn restore(data: &Path, backup: &Path) -> anyhow::Result<()> {
    let _folder = sqlite::claim_folder(data).context("a restore needs the folder to itself")?;
    let name = |suffix: &str| format!("{}{suffix}", sqlite::FILE_NAME);
    let partial = data.join(name(".partial"));
    receive(backup, &partial)
        .inspect_err(|_| drop(fs::remove_file(&partial)))
        .with_context(|| {
            format!(
                "cannot restore {}, and nothing was changed",
                backup.display()
            )
        })?;
    // A log left by a crash belongs to the hall that is replaced.
    let kept = data.join(format!("replaced-{}", time::unix_ms()));
    for name in ["", "-wal", "-shm"].map(name) {
        if data.join(&name).exists() {
            fs::create_dir_all(&kept)?;
            fs::rename(data.join(&name), kept.join(&name))?;
        }
    }
    fs::rename(&partial, data.join(sqlite::FILE_NAME))?;
    #[cfg(unix)]
    File::open(data)?.sync_all()?;
    println!("restored into {}", data.display());
    if kept.exists() {
        println!("the hall that was there is kept in {}", kept.display());
    }
    Ok(())
}

fn receive(backup: &Path, path: &Path) -> anyhow::Result<()> {
    let mut copy = create_private(path)?;
    match backup == "-" {
        true => std::io::copy(&mut std::io::stdin(), &mut copy),
        false => std::io::copy(&mut File::open(backup)?, &mut copy),
    }?;
    copy.sync_all()?;
    let mut header = [0; 32];
    ensure!(
        File::open(path)?.read_exact(&mut header).is_ok() && header.starts_with(SQLITE_MARK),
        "it is no file that `boardhall backup` wrote"
    );
    // SQLite would read the missing end of a page as zeros, and might find nothing amiss.
    let (length, whole) = (copy.metadata()?.len(), stated_length(&header));
    ensure!(
        length >= whole,
        "it is cut short, with {length} of its {whole} bytes"
    );
    let connection = sqlite::connect(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    let verdict: String =
        connection.pragma_query_value(None, "integrity_check", |row| row.get(0))?;
    ensure!(verdict == "ok", "it is damaged");
    ensure!(sqlite::holds_a_hall(&connection)?, "it holds no hall");
    Ok(())
}

/// The header has the size of a page at 16, where 1 means 65,536, and their number at 28.
fn stated_length(header: &[u8; 32]) -> u64 {
    let page = match u16::from_be_bytes([header[16], header[17]]) {
        1 => 1 << 16,
        bytes => u64::from(bytes),
    };
    let [.., a, b, c, d] = *header;
    page * u64::from(u32::from_be_bytes([a, b, c, d]))
}
