use super::*;

/// Compiles the project's tables with one of them changed.
fn edited(file: &str, edit: impl Fn(String) -> String) -> Result<String> {
    let name = format!("skirmish/{file}.csv");
    crate::with_mod(&name, edit(Res::new("../../res", None).text(&name)?), |res, _| source(res))
}

#[test]
fn a_table_saved_another_way_gives_the_same_game() {
    let plain = source(&Res::new("../../res", None)).unwrap();
    for file in ["buffs", "gear", "fighters", "fights"] {
        let resave = |text: String| {
            let text = text.to_uppercase().replace(',', ";").replace('\n', "\r\n");
            format!("\u{feff}Our table\r\n\r\n{text};;\r\n")
        };
        assert!(edited(file, resave).unwrap().eq_ignore_ascii_case(&plain), "{file}");
    }
}

#[test]
fn a_fault_names_the_file_the_row_and_the_column() {
    for (file, from, to, message) in [
        ("abilities", "Bite,melee", "Bite,mele", "abilities.csv:2: column `kind`: `mele` is none"),
        ("abilities", "Bite,melee,foe", "Bite,melee,friend", "abilities.csv:2: column `aim`"),
        ("abilities", "Crush,melee", "Crush,passive", "abilities.csv:6: column `aim`"),
        ("abilities", ",Sundered,", ",Sunder,", "abilities.csv:6: column `buff`: `Sunder` is"),
        ("buffs", "Slowed,3", "Slowed,30", "buffs.csv:2: column `rounds`: 30 is outside 0 to 9"),
        ("gear", "Bear tooth", "Elk tine", "gear.csv:4: column `name`: another row"),
        ("gear", "Shoulder", "Hatch", "gear.csv:2: column `first`: only foes summon"),
        ("fighters", ",Bite,", ",Mend,", "fighters.csv:2: column `attack`: it must be a melee"),
        ("fighters", "Grim", "Grím", "fighters.csv:2: column `name`: the font has no `í`"),
        ("fights", "Toad + 2 Imp", "Toad + Cat", "fights.csv:2: column `foes`: `Cat` is none"),
        (
            "fights",
            "Toad + 2 Imp",
            "Toad + 12 Imp",
            "fights.csv:2: column `foes`: a fight has 1 to",
        ),
        ("fights", "Toad + 2 Imp", "2 Imp + Tusk", "fights.csv:2: column `foes`: a giant must be"),
        (
            "fights",
            "flanks.,kill",
            "flanks.,caller",
            "fights.csv:2: column `foes`: the first foe is",
        ),
        (
            "fights",
            "flanks.,kill,1",
            "flanks.,kill,13",
            "fights.csv:2: column `first`: 13 is outside",
        ),
        ("buffs", ",Remains", ",Bones", "column `summons`: the one that it summons may not"),
    ] {
        let fault = edited(file, |text| text.replacen(from, to, 1)).unwrap_err().to_string();
        assert!(fault.contains(message), "{fault}");
    }
}

#[test]
fn a_table_of_the_first_release_builds_without_the_new_rows_that_it_breaks() {
    let released = Res::new("../../res", None).released().text("skirmish/buffs.csv").unwrap();
    let source = edited("buffs", |_| released.replace("Slowed,3,-5", "Slowed,3,-7")).unwrap();
    assert!(source.contains("Speed -7.") && source.contains("Bone yard"));
    let fights = "name,place,wolves,level,foes,tip\nA,ladder,3,0,12 Imp,a\nB,ladder,5,2,Tusk,b\n\
                  C,den,3,0,Bat,c";
    let source = edited("fights", |_| fights.to_owned()).unwrap();
    assert!(source.contains("first: 1, last: 6") && source.contains("first: 7, last: 12"));
    // Two giants do not fit behind a caller.
    let fighters = Res::new("../../res", None).released().text("skirmish/fighters.csv").unwrap();
    let source = edited("fighters", |_| fighters.replace("Golem,tank,golem", "Golem,tank,tusk"));
    assert!(!source.unwrap().contains("The beacon"));
}

#[test]
fn a_foe_that_the_den_lacks_takes_its_new_fighter_along_or_is_named() {
    let without = |foe: &str| {
        let foes = Res::new("../../res", None).text("den/foes.csv")?;
        let foes = foes.replace(&format!("\n{foe},"), "\nmouse,");
        crate::with_mod("den/foes.csv", foes, |res, _| source(res))
    };
    assert!(!without("rat").unwrap().contains("Rat"));
    let fault = without("imp").unwrap_err().to_string();
    assert!(fault.contains("fighters.csv:7: column `figure`: den/foes.csv has no"), "{fault}");
}
