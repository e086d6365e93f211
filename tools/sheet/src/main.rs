//! Draws a figure's contact sheet and GIF.

use anyhow::{Context, Result, ensure};
use clap::Parser;
use rimekit_build::{
    figures::{Figure, Strip},
    res::Res,
};
use std::{fs, io::Cursor, path::PathBuf};

const GROUND: [u8; 3] = [116, 144, 144];
/// The sheet's colour for shadows, after the palette's sixteen.
const SHADE: u8 = 16;
const SHEET_WIDTH: usize = 336;
/// Hundredths of a second for each picture of the GIF.
const DELAY: u16 = 8;

/// Draws a figure's contact sheet and GIF.
#[derive(Parser)]
struct Arguments {
    /// A figure in res/figures, such as wolf; or one of its views or clips, as in wolf/side/gallop
    name: String,
    /// One of the figure's coats
    #[arg(long)]
    coat: Option<String>,
    /// Lay each picture on its shadow
    #[arg(long)]
    shadows: bool,
    /// Enlarge by this much
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..=8))]
    zoom: u8,
    /// The folder to write to
    #[arg(long, default_value = "target/figures")]
    out: PathBuf,
    /// A folder whose files replace their namesakes in res/
    #[arg(long = "res", alias = "mod", value_name = "DIR", env = "RIMEFANG_MOD")]
    modded: Option<PathBuf>,
}

/// One facing of a strip, or one picture of it.
struct Cell<'a> {
    strip: &'a Strip,
    shadow: Option<&'a Strip>,
    pictures: std::ops::Range<usize>,
}

/// Lays cells out in rows, each showing its picture for `step`. Gives the size and the pixels.
fn draw(cells: &[Cell], step: usize, zoom: usize) -> ([usize; 2], Vec<u8>) {
    let (mut left, mut top, mut bottom) = (0, 0, 0);
    let mut pixels = vec![];
    for cell in cells {
        let margin = if cell.shadow.is_some() { 8 } else { 0 };
        if left + margin + cell.strip.width > SHEET_WIDTH {
            (left, top) = (0, bottom);
        }
        left += margin;
        bottom = bottom.max(top + cell.strip.height + margin + 2);
        pixels.resize(bottom * SHEET_WIDTH, 0);
        let feet = (left as i32 + cell.strip.origin.0, top as i32 + cell.strip.origin.1);
        let shadow = cell.shadow.map(|shadow| (shadow, Some(SHADE)));
        for (strip, shade) in shadow.into_iter().chain([(cell.strip, None)]) {
            let picture = &strip.pictures[cell.pictures.start + step % cell.pictures.len()];
            for (at, &colour) in picture.iter().enumerate().filter(|dot| *dot.1 != 0) {
                let x = feet.0 - strip.origin.0 + (at % strip.width) as i32;
                let y = feet.1 - strip.origin.1 + (at / strip.width) as i32;
                if (0..SHEET_WIDTH as i32).contains(&x) && (0..bottom as i32).contains(&y) {
                    pixels[y as usize * SHEET_WIDTH + x as usize] = shade.unwrap_or(colour);
                }
            }
        }
        left += cell.strip.width;
    }
    let [width, height] = [SHEET_WIDTH * zoom, bottom * zoom];
    let source = |at: usize| pixels[at / width / zoom * SHEET_WIDTH + at % width / zoom];
    ([width, height], (0..width * height).map(source).collect())
}

fn palette(res: &Res, name: &str) -> Result<Vec<u8>> {
    let mut decoder = png::Decoder::new(Cursor::new(res.bytes(name)?));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info()?;
    let mut bytes = vec![0; reader.output_buffer_size().context("too large")?];
    let samples = reader.next_frame(&mut bytes)?.color_type.samples();
    ensure!(samples >= 3 && bytes.len() == 16 * samples, "it must be 16 pixels, in colour");
    let colours = bytes.chunks(samples).skip(1).flat_map(|pixel| pixel[..3].to_vec());
    Ok(GROUND.into_iter().chain(colours).chain(GROUND.map(|level| level / 2)).collect())
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let res = Res::new(rimekit_toolchain::root().join("res"), arguments.modded);
    let name = arguments.name.to_lowercase();
    let path: Vec<_> = name.split('/').collect();
    let figure = Figure::load(&res, path[0])?;
    let mut strips = vec![];
    for (view, clip) in figure.strips() {
        if [path[0], view, clip].starts_with(&path) {
            let strip = figure.bake(view, clip, arguments.coat.as_deref())?;
            if !strip.cropped.is_empty() {
                println!("{}/{view}/{clip}: pictures {:?} do not fit", path[0], strip.cropped);
            }
            let shadow = arguments.shadows.then(|| figure.bake(view, clip, Some("shadow")));
            strips.push((strip, shadow.transpose()?));
        }
    }
    let known: Vec<_> = figure.strips().map(|(view, clip)| format!("{view}/{clip}")).collect();
    ensure!(!strips.is_empty(), "there is no `{name}`; {} has {}", path[0], known.join(", "));
    let cells = |length: fn(&Strip) -> usize| -> Vec<Cell> {
        let of_strips = strips.iter().flat_map(|(strip, shadow)| {
            let starts = (0..strip.pictures.len()).step_by(length(strip));
            starts.map(move |start| Cell {
                strip,
                shadow: shadow.as_ref(),
                pictures: start..start + length(strip),
            })
        });
        of_strips.collect()
    };
    let palette = palette(&res, &figure.palette)
        .with_context(|| res.path(&figure.palette).display().to_string())?;
    let zoom = usize::from(arguments.zoom);
    let stem = arguments.out.join(path.join("-"));
    let [sheet, film] = ["png", "gif"].map(|extension| stem.with_extension(extension));
    fs::create_dir_all(&arguments.out)?;

    let ([width, height], pixels) = draw(&cells(|_| 1), 0, zoom);
    let mut encoder = png::Encoder::new(fs::File::create(&sheet)?, width as u32, height as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(&palette);
    encoder.write_header()?.write_image_data(&pixels)?;

    let facings = cells(|strip| strip.pictures.len() / strip.facings);
    let [width, height] = draw(&facings, 0, zoom).0.map(u16::try_from);
    let (width, height) = (width?, height?);
    let mut encoder = gif::Encoder::new(fs::File::create(&film)?, width, height, &palette)?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    for step in 0..facings.iter().map(|cell| cell.pictures.len()).max().unwrap_or(1) {
        let pixels = draw(&facings, step, zoom).1;
        let frame = gif::Frame::from_indexed_pixels(width, height, pixels, None);
        encoder.write_frame(&gif::Frame { delay: DELAY, ..frame })?;
    }
    println!("{}\n{}", sheet.display(), film.display());
    Ok(())
}
