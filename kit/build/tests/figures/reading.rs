use crate::{DOLL, bake_file, doll};

#[test]
fn a_file_reads_alike_however_it_was_saved() {
    let wide: Vec<u8> =
        format!("\u{feff}{DOLL}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let typed = [
        format!("\u{feff}\n\n{}", DOLL.replace('\n', "\r\n")),
        DOLL.replace("fur head r4", " Fur\tHEAD  R4,0 ").replace("0 -60", "+0 −60"),
    ];
    for bytes in typed.map(String::into_bytes).into_iter().chain([wide]) {
        assert_eq!(bake_file(bytes, "Side/Nod").unwrap(), doll("side/nod"));
    }
}

#[test]
fn faults_name_the_file_the_line_and_the_cause() {
    let knots = format!("fur hand r2{}", " > hand r2".repeat(12));
    let shapes = r#""fur hand r2","#.repeat(201);
    for (good, bad, message) in [
        ("head root", "head neck", "doll.toml:2: `neck` is not a point listed above"),
        ("hand root", "head root", "doll.toml:3: there is already a point `head`"),
        ("0 0 12", "0 0", "doll.toml:2: the line ends where a number is needed"),
        ("0 0 12", "0 0 1e9", "doll.toml:2: 1e9 is outside -720 to 720"),
        ("8 head", "88/8 head", "doll.toml:5: the stamp's rows differ in length"),
        ("2 345", "2 34g", "doll.toml:7: `g` is not a colour from 1 to f"),
        ("2 345", "2 34567", "doll.toml:7: a material is one crease colour"),
        ("fur head", "fir head", "doll.toml:10: `fir` is not a material; choose from: fur, nose"),
        ("0 0 r1.5 >", "0 0 1.5 >", "doll.toml:10: `1.5` is not a radius"),
        ("fur hand r2", "plate fur hand r2", "doll.toml:11: a plate needs three knots"),
        ("fur hand r2", &knots, "doll.toml:11: a shape has at most 12 knots"),
        (r#""fur hand r2""#, &shapes, "doll.toml:11: a figure has at most 200 shapes"),
        ("[32, 32]", "[32, 30]", "doll.toml:12: a size is two multiples of 8"),
        ("tilt = 30", "tilt = nan", "doll.toml:16: the tilt is from 0 to 90"),
        ("tilt = 30", "tlit = 30", "line 19"),
        ("1 > e", "12 > e", "doll.toml:26: write as many new colours as old ones"),
        ("pictures = 4", "pictures = 0", "doll.toml:28: a clip has 1 to 32 pictures"),
        ("head z", "head up", "doll.toml:30: `up` is not a channel"),
        ("head z", "left head z", "doll.toml:30: only a point marked `both`"),
        (r#"["hop", "nod"]"#, r#"["hip"]"#, "doll.toml:36: `hip` is not a clip"),
    ] {
        let fault = bake_file(DOLL.replacen(good, bad, 1), "side/still").unwrap_err();
        let fault = format!("{fault:#}");
        assert!(fault.contains(message) && fault.contains("doll.toml"), "{fault}");
    }
}

#[test]
fn a_wrong_name_lists_the_right_ones() {
    for (strip, message) in [
        ("side", "is not figure/view/clip"),
        ("top/still", "`top` is not a view; choose from: above, side"),
        ("above/hop", "`hop` is not a clip of this view; choose from: still, wave"),
        ("side/hop/red", "`red` is not a coat; choose from: ghost, green"),
    ] {
        let fault = bake_file(DOLL, strip).unwrap_err().to_string();
        assert!(fault.contains(message), "{fault}");
    }
}
