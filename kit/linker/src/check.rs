//! Searches the linked code for what crashes a console but passes in some emulators.

use crate::{
    disassembly::{self, Disassembled, leading_hex, loaded_address},
    listing,
};
use std::{fmt, ops::Range};

/// The Z80's side, the pads and the VDP.
const PORTS: Range<u32> = 0xA0_0000..0xE0_0000;
/// Instructions that read their last operand before they write it. On a 68000 `clr` and `Scc` do.
const READ_MODIFY_WRITES: [&str; 32] = [
    "clr", "neg", "not", "add", "sub", "and", "or", "eor", "bset", "bclr", "bchg", "as", "ls",
    "ro", "nbcd", "tas", "st", "sf", "shi", "sls", "scc", "scs", "sne", "seq", "svc", "svs", "spl",
    "smi", "sge", "slt", "sgt", "sle",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hazard {
    /// A word or long at an odd address or displacement. The second is harmless if the register is
    /// odd too, so such a function is built again with no displacements, and fails only if one stays.
    OddAccess,
    PortReadModifyWrite,
    /// Its write is lost on most consoles.
    TestAndSet,
}

#[derive(Debug)]
pub struct Finding {
    pub hazard: Hazard,
    pub function: String,
    pub instruction: String,
}

impl fmt::Display for Finding {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let cause = match self.hazard {
            Hazard::OddAccess => "a word access at an odd address",
            Hazard::PortReadModifyWrite => "a read-modify-write on a hardware port",
            Hazard::TestAndSet => "`tas`, whose write a Mega Drive loses",
        };
        write!(
            out,
            "`{}` has {cause}: {}",
            rimekit_toolchain::gnu::readable(&self.function),
            self.instruction
        )
    }
}

/// An operand in memory.
enum Memory<'a> {
    Absolute(u32),
    Relative { register: &'a str, odd: bool },
}

impl<'a> Memory<'a> {
    /// Reads `ff0001 <name+0x1>`, `%pc@(1234 <name>)`, `%a0@+`, `%a0@(-3)` and `%a0@(1f,%d0:w)`.
    fn parse(operand: &'a str) -> Option<Self> {
        let Some((register, mode)) = operand.split_once('@') else {
            return leading_hex(operand).map(Self::Absolute);
        };
        // Decimal or hex, the last digit gives the parity.
        let odd =
            leading_hex(mode.trim_start_matches(['(', '-'])).is_some_and(|number| number % 2 == 1);
        Some(Self::Relative { register, odd })
    }
}

/// The hazards in the output of [`disassembly::disassemble`].
pub fn hazards(disassembly: &str) -> Vec<Finding> {
    let mut findings = Vec::new();
    let mut port_registers: Vec<&str> = Vec::new();
    let is_port = |address: u32| PORTS.contains(&(address & 0xFF_FFFF));
    for Disassembled { function, text: instruction, .. } in disassembly::disassembled(disassembly) {
        let (mnemonic, operands) = instruction.split_once(' ').unwrap_or((instruction, ""));
        let operands: Vec<_> = listing::operands(operands).collect();
        let last = operands.last().copied().unwrap_or_default();

        let odd = |operand: &&str| match Memory::parse(operand) {
            Some(Memory::Absolute(address)) => address % 2 == 1,
            Some(Memory::Relative { odd, .. }) => odd,
            None => false,
        };
        let on_port = match Memory::parse(last) {
            Some(Memory::Absolute(address)) => is_port(address),
            Some(Memory::Relative { register, .. }) => port_registers.contains(&register),
            None => false,
        };
        let sized = mnemonic.ends_with(['w', 'l']) && mnemonic != "spl";
        let hazard = match mnemonic {
            "tas" => Some(Hazard::TestAndSet),
            _ if on_port && READ_MODIFY_WRITES.iter().any(|it| mnemonic.starts_with(it)) => {
                Some(Hazard::PortReadModifyWrite)
            }
            _ => (sized && operands.iter().any(odd)).then_some(Hazard::OddAccess),
        };
        findings.extend(hazard.map(|hazard| Finding {
            hazard,
            function: function.into(),
            instruction: instruction.into(),
        }));

        match mnemonic {
            "rts" | "rte" | "jmp" | "bras" | "braw" | "moveml" => port_registers.clear(),
            "jsr" | "bsrs" | "bsrw" => {
                port_registers.retain(|register| !matches!(*register, "%a0" | "%a1"))
            }
            _ if operands
                .first()
                .and_then(|it| loaded_address(mnemonic, it))
                .is_some_and(is_port) =>
            {
                port_registers.push(last)
            }
            _ => port_registers.retain(|&register| register != last),
        }
    }
    findings
}

#[cfg(test)]
mod tests {
    use super::{Hazard::*, *};

    fn hazards_in(code: &str) -> Vec<Hazard> {
        let folder = tempfile::tempdir().unwrap();
        let objects = crate::objects::Objects::new(folder.path().into()).unwrap();
        let object = objects.of_assembly(&format!("f:\n{}\n", code.replace("; ", "\n"))).unwrap();
        let disassembly = disassembly::disassemble(&object).unwrap();
        hazards(&disassembly).iter().map(|finding| finding.hazard).collect()
    }

    #[test]
    fn each_hazard_is_found() {
        for (code, hazard) in [
            ("move.w 1(%a0),%d0", OddAccess),
            ("add.l %d0,-13(%sp)", OddAccess),
            ("move.w 11(%a0,%d1.l),%d0", OddAccess),
            ("move.w -3(%a0,%d1.w),%d0", OddAccess),
            ("tst.w 0xFF0001", OddAccess),
            ("clr.w 0xC00000", PortReadModifyWrite),
            ("lea 0xC00000,%a2; jsr f; or.w %d0,4(%a2)", PortReadModifyWrite),
            ("move.l #0xA10003,%a0; bset #6,(%a0)", PortReadModifyWrite),
            ("tas (%a0)", TestAndSet),
        ] {
            assert_eq!(hazards_in(code), [hazard], "{code}");
        }
    }

    #[test]
    fn harmless_code_passes() {
        let code = "move.b 1(%a0),%d0; lea 3(%a0),%a1; move.w #1,10(%a0,%d1.w); move.w #0,0xC00000; \
                    btst #0,0xA11100; lea 0xC00000,%a0; move.l %d0,%a0; clr.w (%a0); clr.w 0xFF0000";
        assert_eq!(hazards_in(code), []);
    }
}
