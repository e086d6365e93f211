//! What must hold for every picture of the game's own figures.

use rimekit_build::{
    figures::{Figure, Strip},
    res::Res,
};

const OUTLINE: u8 = 1;
/// The beasts' colours are copied to palette line 3, whose last two are the shadow mode's.
const LAST_BEAST_COLOUR: u8 = 13;

/// Each pixel's colour, with the four beside it.
fn crosses(strip: &Strip, picture: &[u8]) -> Vec<(u8, [u8; 4])> {
    let at = |x: usize, y: usize| {
        if x < strip.width && y < strip.height { picture[y * strip.width + x] } else { 0 }
    };
    let cross = |pixel: usize| {
        let (x, y) = (pixel % strip.width, pixel / strip.width);
        let sides = [(x.wrapping_sub(1), y), (x + 1, y), (x, y.wrapping_sub(1)), (x, y + 1)];
        (at(x, y), sides.map(|(x, y)| at(x, y)))
    };
    (0..picture.len()).map(cross).collect()
}

#[test]
fn every_picture_fits_is_outlined_and_has_no_speck_or_pinhole() {
    let res = Res::new("../../res", None);
    let files = res.list("figures", "toml");
    assert!(files.len() >= 24);
    for file in files {
        let name = file.trim_start_matches("figures/").trim_end_matches(".toml");
        let figure = Figure::load(&res, name).unwrap();
        let last_colour = if figure.palette.contains("beasts") { LAST_BEAST_COLOUR } else { 15 };
        for (view, clip) in figure.strips() {
            let name = format!("{name}/{view}/{clip}");
            let strip = figure.bake(view, clip, None).unwrap();
            assert_eq!(strip.cropped, [0; 0], "{name} does not fit");
            assert!(strip.pictures.windows(2).all(|two| two[0] != two[1]), "{name} stands still");
            for picture in &strip.pictures {
                assert!(picture.iter().filter(|&&it| it > OUTLINE).count() > 20, "{name} is empty");
                for (colour, sides) in crosses(&strip, picture) {
                    assert!(colour <= last_colour, "{name} uses colour {colour}");
                    assert!(colour <= OUTLINE || !sides.contains(&0), "{name} lacks an outline");
                    assert!(colour == 0 || sides != [0; 4], "{name} has a speck");
                    assert!(colour != 0 || sides.contains(&0), "{name} has a pinhole");
                }
            }
        }
    }
}
