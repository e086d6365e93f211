//! GCC's assembly, in which `-dP` has put each instruction's RTL as a comment before it.

/// The functions in which GCC moves a word or more at an address that it does not know to be even.
/// The C asks for no such move, so GCC has made it up.
pub fn with_unaligned_words(listing: &str) -> Vec<&str> {
    let (mut suspects, mut function) = (Vec::new(), "");
    let mut rtl = String::new();
    for line in listing.lines() {
        if let Some(comment) = line.strip_prefix('|') {
            rtl += comment;
            continue;
        }
        function =
            line.strip_suffix(':').filter(|label| !label.starts_with('.')).unwrap_or(function);
        let count = |text: &str, parts: &[&str]| {
            parts.iter().map(|part| text.matches(part).count()).sum::<usize>()
        };
        // GCC records no alignment for its own calls, pushes, pops and jump tables.
        let call = count(line, &["\tmovem", "\tjsr", "\tlink", "\tunlk"]) != 0;
        if !call
            && count(&rtl, &["S2 A8]", "S4 A8]", "S8 A8]"])
                > count(line, &["-(%sp)", "(%sp)+", "(%pc,"])
        {
            suspects.push(function);
        }
        rtl.clear();
    }
    suspects.dedup();
    suspects
}

/// An instruction that GCC has put between a function's prologue and the arrival of its arguments,
/// where it might spoil their registers.
pub fn too_early(listing: &str) -> Option<&str> {
    let is_prologue =
        |line: &str| line.starts_with("\tlink") || line.ends_with("%sp") || line.ends_with("(%sp)");
    listing.split(crate::c::ARRIVAL).zip(listing.matches(crate::c::ARRIVAL)).find_map(
        |(before, _)| {
            let since_label =
                before.lines().rev().skip(1).take_while(|line| !line.ends_with(", @function"));
            let mut code = since_label
                .filter(|line| line.starts_with('\t'))
                .filter_map(|line| line.split("\t|").next());
            code.find(|line| !is_prologue(line))
        },
    )
}

pub fn without_rtl(listing: &str) -> String {
    listing.split_inclusive('\n').filter(|line| !line.starts_with('|')).collect()
}

/// Splits at the commas that are in no brackets.
pub fn operands(text: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    let at_top_level = move |c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        c == ',' && depth == 0
    };
    text.split(at_top_level).filter(|operand| !operand.is_empty())
}

/// Labels jump tables as data, so that the disassembler does not take them for code.
pub fn for_assembler(listing: &str) -> String {
    let (mut marked, mut in_table) = (String::new(), false);
    for (number, line) in listing.lines().enumerate() {
        let entry = line.starts_with("\t.word .L");
        match (in_table, entry) {
            (false, true) => {
                marked += &format!(".type jump_table.{number},@object\njump_table.{number}:\n")
            }
            (true, false) => marked += &format!("after_table.{number}:\n"),
            _ => {}
        }
        in_table = entry;
        marked.extend([line, "\n"]);
    }
    marked
}

/// Whether a symbol is one that `for_assembler` made.
pub fn marks_table(symbol: &str) -> bool {
    symbol.contains("_table.")
}
