mod drawing;
mod reading;

use anyhow::Result;
use rimekit_build::{
    figures::{Strip, bake},
    res::Res,
};
use std::fs;

/// A ball on a post, with a nose, and a hand on each side.
const DOLL: &str = r#"points = [
  "head root 0 0 12",
  "hand root 0 6 4 both",
]
stamps = ["8 head 2 3.4 0 both"]
[materials]
fur = "2 345"
nose = "1 9"
[body]
head = ["fur head r4", "nose head 3 0 0 r1.5 > 8 0 0 r1.5"]
hands = ["fur hand r2"]
[views.side]
size = [32, 32]
origin = [16, 24]
clips = ["still", "hop", "nod", "both", "wave"]
[views.above]
size = [32, 32]
origin = [16, 20]
tilt = 30
facings = [0, 45, 90, 135, 180, 225, 270, 315]
clips = ["still", "wave"]
[coats.green]
materials = { fur = "b bcd" }
[coats.ghost]
dither = true
recolour = "1 > e"
[clips.still]
[clips.hop]
pictures = 4
keys = ["head z 0 4"]
[clips.nod]
pictures = 4
keys = ["head pitch 0 -60"]
[clips.both]
pictures = 4
over = ["hop", "nod"]
[clips.wave]
pictures = 2
lag = 0.5
keys = ["hand z 0 5"]
"#;

/// Bakes `view/clip` or `view/clip/coat` from a file with these bytes.
fn bake_file(bytes: impl AsRef<[u8]>, strip: &str) -> Result<Strip> {
    let folder = tempfile::tempdir()?;
    fs::create_dir(folder.path().join("figures"))?;
    fs::write(folder.path().join("figures/doll.toml"), bytes)?;
    bake(&Res::new(folder.path(), None), &format!("doll/{strip}"))
}

fn doll(strip: &str) -> Strip {
    bake_file(DOLL, strip).unwrap()
}
