use crate::{DOLL, bake_file, doll};
use rimekit_build::figures::Strip;

const NOSE: u8 = 9;
const EYE: u8 = 8;

fn places(strip: &Strip, picture: usize, colour: u8) -> Vec<(i32, i32)> {
    let dots = strip.pictures[picture].iter().enumerate().filter(|dot| *dot.1 == colour);
    let place = |at: usize| ((at % strip.width) as i32, (at / strip.width) as i32);
    dots.map(|dot| place(dot.0)).map(|(x, y)| (x - strip.origin.0, y - strip.origin.1)).collect()
}

/// The middle of the pixels of one colour, from the origin, to the nearest pixel.
fn middle(strip: &Strip, picture: usize, colour: u8) -> (i32, i32) {
    let places = places(strip, picture, colour);
    let mean = |sum: i32| (sum as f32 / places.len() as f32 + 0.5).round() as i32;
    (mean(places.iter().map(|at| at.0).sum()), mean(places.iter().map(|at| at.1).sum()))
}

#[test]
fn height_and_depth_are_projected_by_the_tilt() {
    let dot = DOLL.replace("nose head 3 0 0 r1.5 > 8 0 0 r1.5", "nose root 10 8 7 r2");
    assert_eq!(middle(&bake_file(&dot, "side/still").unwrap(), 0, NOSE), (10, -7));
    // 8 sin 30 - 7 cos 30
    assert_eq!(middle(&bake_file(&dot, "above/still").unwrap(), 0, NOSE), (10, -2));
}

#[test]
fn nearer_shapes_hide_farther_ones_and_their_stamps() {
    let strip = doll("above/still");
    assert_eq!((strip.facings, strip.pictures.len()), (8, 8));
    let eyes = [0, 2, 4, 6].map(|facing| places(&strip, facing, EYE).len());
    assert_eq!(eyes, [1, 2, 1, 0]);
    assert!(places(&strip, 2, NOSE).len() > 2 * places(&strip, 6, NOSE).len());
    assert_eq!(middle(&strip, 0, NOSE).0, -middle(&strip, 4, NOSE).0);
}

#[test]
fn keys_are_eased_between_and_layers_add_up() {
    let (hop, nod, both) = (doll("side/hop"), doll("side/nod"), doll("side/both"));
    assert_eq!([0, 1, 2, 3].map(|picture| middle(&hop, picture, NOSE).1), [-12, -14, -16, -14]);
    let (x, y) = middle(&nod, 2, NOSE);
    assert!(y > -9);
    assert_eq!(middle(&both, 2, NOSE), (x, y - 4));
}

#[test]
fn a_lag_puts_the_sides_out_of_step() {
    let wave = doll("above/wave");
    let rows = |picture: usize| wave.pictures[picture].chunks(wave.width);
    let solid = |&colour: &u8| colour != 0;
    let first: Vec<_> = rows(4).flatten().map(solid).collect();
    assert_eq!(first, rows(5).flat_map(|row| row.iter().rev()).map(solid).collect::<Vec<_>>());
    assert_ne!(first, rows(5).flatten().map(solid).collect::<Vec<_>>());
}

#[test]
fn a_shadow_falls_by_half_the_height_and_shortens_to_fit() {
    let ball = DOLL.replace(r#""fur hand r2""#, "").replace("r1.5 > 8 0 0 r1.5", "r0");
    assert_eq!(middle(&bake_file(&ball, "above/still/shadow").unwrap(), 0, 15), (-6, 3));
    assert_eq!(middle(&bake_file(&ball, "above/still/shadow-right").unwrap(), 0, 15), (6, 2));
    let tall = bake_file(ball.replace("root 0 0 12", "root 0 0 30"), "above/still/shadow");
    assert_eq!(middle(&tall.unwrap(), 0, 15).0, -9);
}

#[test]
fn coats_change_colours_and_keep_the_shape() {
    let [plain, green, ghost] = ["", "/green", "/ghost"].map(|it| doll(&format!("side/still{it}")));
    for (at, &colour) in plain.pictures[0].iter().enumerate() {
        assert_eq!(green.pictures[0][at], [0, 1, 11, 11, 12, 13, 6, 7, 8, 9][usize::from(colour)]);
        if colour > 1 {
            assert_eq!(ghost.pictures[0][at], if (at + at / 32) % 2 == 0 { colour } else { 0 });
        }
    }
    assert!(places(&ghost, 0, 14).len() > 30 && places(&ghost, 0, 1).is_empty());
}

#[test]
fn a_figure_too_large_for_its_frame_is_reported() {
    let tall = bake_file(DOLL.replace("head z 0 4", "head z 0 12"), "side/hop").unwrap();
    assert_eq!(tall.cropped, [2]);
}

#[test]
fn every_machine_bakes_the_same_bytes() {
    let bytes = ["above/wave", "side/both"].map(|strip| doll(strip).pictures.concat()).concat();
    let digest =
        bytes.iter().fold(0u32, |sum, &byte| sum.wrapping_mul(31).wrapping_add(byte.into()));
    assert_eq!(digest, 738_214_839);
}
