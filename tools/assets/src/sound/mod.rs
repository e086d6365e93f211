//! Compiles `res/sound/`.

use anyhow::Result;
use rimefang_res::Res;
use std::{fs, path::Path};

fn listing(kind: &str, names: &[String]) -> String {
    let camel = |name: &String| -> String {
        name.split('_').map(|word| word[..1].to_uppercase() + &word[1..]).collect()
    };
    let variants: Vec<_> = names.iter().map(camel).collect();
    let all: Vec<_> = variants.iter().map(|variant| format!("Self::{variant}")).collect();
    let titles: Vec<_> = names.iter().map(|name| name.replace('_', " ").to_uppercase()).collect();
    format!(
        "#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)] pub enum {kind} {{ {} }}
        impl {kind} {{ pub const ALL: &[Self] = &[{}];
        pub const fn name(self) -> &'static str {{ {titles:?}[self as usize] }} }}\n",
        variants.join(", "),
        all.join(", ")
    )
}

pub fn compile(res: &Res, out: &Path) -> Result<()> {
    let files = [res.list("sound/tunes", "song"), res.list("sound/jingles", "song")].concat();
    let stem = |file: &String| Some(Path::new(file).file_stem()?.to_str()?.to_owned());
    let tunes: Vec<_> = files.iter().filter_map(stem).collect();
    let text = res.text("sound/effects.txt")?;
    let effects: Vec<_> =
        text.lines().filter_map(|line| line.strip_prefix("effect ")).map(str::to_owned).collect();
    Ok(fs::write(out.join("sound.rs"), listing("Tune", &tunes) + &listing("Effect", &effects))?)
}
