//! Writes statics out as assembly, which is much quicker to build than C.

use crate::ir::Global;
use std::fmt::Write;

pub fn assembly(globals: &[Global]) -> String {
    // By name, since the order in the module depends on where it was built.
    let mut globals: Vec<_> = globals.iter().collect();
    globals.sort_by_cached_key(|global| rimekit_toolchain::gnu::readable(&global.name));
    globals.into_iter().filter_map(define).collect()
}

fn define(global: &Global) -> Option<String> {
    let Global { name, align, constant, section, bytes, relocations } = global;
    let bytes = bytes.as_ref()?;
    let blank = relocations.is_empty() && bytes.iter().all(|&byte| byte == 0);
    let section = match (section, constant, blank) {
        (Some(section), true, _) => format!("{section},\"a\""),
        (Some(section), false, _) => format!("{section},\"aw\""),
        (None, true, _) => format!(".rodata.{name}"),
        (None, false, true) => format!(".bss.{name}"),
        (None, false, false) => format!(".data.{name}"),
    };
    let mut text = format!(
        ".section {section}\n.balign {align}\n.globl {name}\n.size {name},{}\n{name}:\n",
        bytes.len()
    );
    if blank {
        return Some(text + &format!(".fill {}\n", bytes.len()));
    }
    let mut written = 0;
    for (offset, symbol, addend) in relocations {
        write_bytes(&mut text, &bytes[written..*offset as usize]);
        let _infallible = writeln!(text, ".long {symbol}+({})", *addend as i32);
        written = *offset as usize + 4;
    }
    write_bytes(&mut text, &bytes[written..]);
    Some(text)
}

fn write_bytes(text: &mut String, bytes: &[u8]) {
    for line in bytes.chunks(64) {
        text.push_str(".ascii \"");
        for byte in line {
            text.push('\\');
            text.extend([6, 3, 0].map(|shift| char::from(b'0' + (byte >> shift & 7))));
        }
        text.push_str("\"\n");
    }
}
