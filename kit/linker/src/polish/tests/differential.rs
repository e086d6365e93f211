//! Runs generated programs on a 68000 before and after they are polished.

use super::{
    Conventions,
    generate::{self, ARENA, Program},
    polish,
};
use rimekit_toolchain::bare;
use rimekit_toolchain::{gnu::tool, output};
use std::{fs, ops::Range};
use tinyrand::{Rand, Seeded, SplitMix};

const PROGRAMS: usize = 100;
/// Where the code starts, with the table of the programs' addresses.
const TABLE: usize = 0x400;
const COMPARED: Range<usize> = ARENA.start as usize..ARENA.end as usize;

/// The memory before a run: the programs, and the same noise in the arena each time.
fn image(programs: &[Program], listings: &[String], noise: &[u8]) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let [source, object, binary] = ["s", "o", "bin"].map(|it| folder.path().join(it));
    let table: String = programs.iter().map(|it| format!(".long {}\n", it.entry)).collect();
    let head = format!(".org {TABLE}\n{table}{}\n", generate::harness());
    fs::write(&source, head + &listings.concat()).unwrap();
    output(tool("as").args(["-m68000", "-o"]).args([&object, &source])).unwrap();
    output(tool("ld").args(["-Ttext=0", "--oformat=binary", "-o"]).args([&binary, &object]))
        .unwrap();
    let mut image = fs::read(binary).unwrap();
    assert!(image.len() <= COMPARED.start);
    image.resize(COMPARED.start, 0);
    image.extend(noise);
    image
}

/// The harness is the first thing after the table, and leaves the registers in the arena.
fn run(image: &[u8], number: usize) -> anyhow::Result<bare::Outcome> {
    let entry = u32::from_be_bytes(image[TABLE + 4 * number..][..4].try_into()?);
    bare::call(image, (TABLE + 4 * PROGRAMS) as u32, entry)
}

fn agree(seed: u64) {
    let mut dice = SplitMix::seed(seed);
    let noise: Vec<_> = COMPARED.step_by(8).flat_map(|_| dice.next_u64().to_be_bytes()).collect();
    let programs: Vec<_> = (0..PROGRAMS).map(|it| Program::new(&mut dice, it)).collect();
    let named = programs.iter().flat_map(|it| &it.conventions).map(|(name, it)| (&name[..], *it));
    let conventions = Conventions(named.chain([generate::FAILURE]).collect());
    let plain: Vec<_> = programs.iter().map(|it| it.listing.clone()).collect();
    let polished = polish(&plain, &conventions);
    let images = [&plain, &polished].map(|listings| image(&programs, listings, &noise));

    let (mut plain_cycles, mut polished_cycles) = (0, 0);
    for number in 0..PROGRAMS {
        let both = || format!("seed {seed}:\n{}\npolished:\n{}", plain[number], polished[number]);
        let [before, after] = images
            .each_ref()
            .map(|image| run(image, number).unwrap_or_else(|error| panic!("{error}, {}", both())));
        assert!(before.memory[COMPARED] == after.memory[COMPARED], "{}", both());
        (plain_cycles, polished_cycles) =
            (plain_cycles + before.cycles, polished_cycles + after.cycles);
    }
    // Else the programs are not of a kind that the rules take up.
    assert!(polished_cycles < plain_cycles * 19 / 20, "{polished_cycles} of {plain_cycles} cycles");
}

/// `RIMEKIT_SEEDS` says how many batches to run.
#[test]
fn polishing_changes_no_result_kept_register_or_memory() {
    let seeds = std::env::var("RIMEKIT_SEEDS").map_or(3, |seeds| seeds.parse().unwrap());
    (0..seeds).for_each(agree);
}
