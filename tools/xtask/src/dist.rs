//! `cargo xtask dist`.

use crate::rom;
use anyhow::{Context, Result, ensure};
use rimekit_toolchain::root;
use sha2::{Digest, Sha256};
use std::{
    collections::BTreeMap,
    fs::{self, File},
    io::Write,
    path::Path,
};
use zip::{ZipWriter, write::SimpleFileOptions};

/// The pages that make up the player's manual, in order.
const CHAPTERS: [&str; 8] =
    ["manual", "run", "den", "vault", "skirmish", "camp", "playing", "credits"];
const STYLE: &str = "body{font:17px/1.5 sans-serif;max-width:44em;margin:2em auto;padding:0 1em;background:#0c1030;color:#e0e8ff}\
    h1,h2,a{color:#7cdcff}h1{margin-top:2em}img{image-rendering:pixelated;max-width:100%}\
    table{border-collapse:collapse}td,th{border:1px solid #346;padding:.2em .6em;text-align:left}";

/// Zips the released ROM with its manual, licence and checksums.
pub fn dist(out: &Path) -> Result<()> {
    let mut files = BTreeMap::from([
        ("rimefang.bin".to_owned(), fs::read(rom::released())?),
        ("LICENSE.txt".to_owned(), fs::read(root().join("LICENSE"))?),
    ]);
    let manual = manual(&mut files)?;
    files.insert("manual.html".into(), manual.into());
    let sums: String = files
        .iter()
        .map(|(name, bytes)| format!("{:x}  {name}\n", Sha256::digest(bytes)))
        .collect();
    files.insert("SHA256SUMS".into(), sums.into());

    let mut zip = ZipWriter::new(
        File::create(out).with_context(|| format!("cannot write {}", out.display()))?,
    );
    for (name, bytes) in files {
        zip.start_file(format!("rimefang/{name}"), SimpleFileOptions::default())?;
        zip.write_all(&bytes)?;
    }
    zip.finish()?;
    println!("{}", out.display());
    Ok(())
}

/// One page of HTML. The pictures that it shows are added to `files`.
fn manual(files: &mut BTreeMap<String, Vec<u8>>) -> Result<String> {
    use pulldown_cmark::{Event, Options, Parser, Tag, html};
    let docs = root().join("docs");
    let mut page = format!(
        "<!doctype html><meta charset=utf-8><title>Rimefang</title><style>{STYLE}</style>\n"
    );
    for chapter in CHAPTERS {
        let text = fs::read_to_string(docs.join(chapter).with_extension("md")).context(chapter)?;
        let mut events: Vec<_> = Parser::new_ext(&text, Options::ENABLE_TABLES).collect();
        for event in &mut events {
            match event {
                Event::Start(Tag::Image { dest_url, .. }) => {
                    files.insert(
                        dest_url.to_string(),
                        fs::read(docs.join(&**dest_url)).context(dest_url.to_string())?,
                    );
                }
                // Links between pages become links between chapters.
                Event::Start(Tag::Link { dest_url, .. }) => {
                    if let Some((name, _)) = dest_url.split_once(".md") {
                        ensure!(
                            CHAPTERS.contains(&name),
                            "{chapter}.md links {name}.md, which the manual lacks"
                        );
                        *dest_url = format!("#{name}").into();
                    }
                }
                _ => {}
            }
        }
        page += &format!("<a id={chapter}></a>\n");
        html::push_html(&mut page, events.into_iter());
    }
    Ok(page)
}
