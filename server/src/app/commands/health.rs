//! `boardhall health`, for a container that has no other program.

use std::io::{BufRead, BufReader, Write};
use std::net::{SocketAddr, TcpStream};
use std::time::Duration;

use anyhow::{anyhow, ensure};

const PATIENCE: Duration = Duration::from_secs(4);

pub fn run(listen: SocketAddr) -> anyhow::Result<()> {
    let address = super::serve::reachable(listen);
    let ask = || -> std::io::Result<String> {
        let mut stream = TcpStream::connect_timeout(&address, PATIENCE)?;
        stream.set_read_timeout(Some(PATIENCE))?;
        stream.write_all(b"GET /readyz HTTP/1.0\r\n\r\n")?;
        let mut status = String::new();
        BufReader::new(stream).read_line(&mut status)?;
        Ok(status)
    };
    let status = ask().map_err(|cause| anyhow!("no server answers at {address}: {cause}"))?;
    ensure!(
        status.split(' ').nth(1) == Some("200"),
        "the server at {address} is not ready: {}",
        status.trim()
    );
    println!("ready");
    Ok(())
}
