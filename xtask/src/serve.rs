//! `cargo xtask serve`: the site on loopback.

use std::fs::File;
use std::net::Ipv4Addr;
use std::path::{Component, Path, PathBuf};

use anyhow::{Result, anyhow};
use tiny_http::{Header, Request, Response, Server};
use xshell::Shell;

use crate::{build, project_root, site, step};

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    build: build::Options,
    /// The port to listen on; 0 takes any free one
    #[arg(long, default_value_t = 8080)]
    port: u16,
}

pub fn run(shell: &Shell, options: Options) -> Result<()> {
    let server = Server::http((Ipv4Addr::LOCALHOST, options.port)).map_err(|error| {
        anyhow!("cannot listen on port {}: {error}; choose another with --port", options.port)
    })?;
    site::build(shell, options.build)?;
    step(&format!("The playground is at http://{}/ (Ctrl-C stops it)", server.server_addr()));
    let site = project_root().join("dist");
    for request in server.incoming_requests() {
        let url = request.url().to_owned();
        if let Err(error) = respond(&site, request) {
            eprintln!("{url}: {error}");
        }
    }
    Ok(())
}

fn respond(site: &Path, request: Request) -> std::io::Result<()> {
    let Some(path) = file_for(site, request.url()).filter(|path| path.is_file()) else {
        return request.respond(Response::from_string("not found").with_status_code(404));
    };
    let media_type = mime_guess::from_path(&path).first_or_octet_stream();
    let header = Header::from_bytes("Content-Type", media_type.as_ref()).expect("a media type is ASCII");
    request.respond(Response::from_file(File::open(path)?).with_header(header))
}

/// The file that `url` names, unless that would lie outside the site.
fn file_for(site: &Path, url: &str) -> Option<PathBuf> {
    let path = url.split('?').next()?;
    let relative = Path::new(path.trim_start_matches('/'));
    let inside = relative.components().all(|part| matches!(part, Component::Normal(_)));
    let file = site.join(relative);
    inside.then(|| if path.ends_with('/') { file.join("index.html") } else { file })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_name_files_inside_the_site_only() {
        let file = |url| file_for(Path::new("dist"), url);
        assert_eq!(file("/?embed"), Some("dist/index.html".into()));
        assert_eq!(file("/manual/"), Some("dist/manual/index.html".into()));
        assert_eq!(file("//embed.js"), Some("dist/embed.js".into()));
        assert_eq!(file("/../Cargo.toml"), None);
    }
}
