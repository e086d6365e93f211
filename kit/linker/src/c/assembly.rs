//! Inline assembly, from LLVM's notation to GCC's.

use super::{body::Body, term::Term};
use crate::ir::{Assembly, Leaf};
use anyhow::{Result, bail};

impl Body {
    pub fn assembly(
        &mut self,
        assembly: &Assembly,
        operands: &[Term],
        result: &[Leaf],
    ) -> Result<Vec<Term>> {
        let results: Vec<_> = result.iter().map(|leaf| self.variable(leaf.1)).collect();
        let (mut unbound_results, mut unbound_operands) = (results.iter(), operands.iter());
        let (mut outputs, mut inputs, mut clobbers) = (Vec::new(), Vec::new(), Vec::new());
        for constraint in assembly.constraints.split(',').filter(|it| !it.is_empty()) {
            let number = outputs.len() + inputs.len();
            let bound = |term: &Term| format!("[o{number}]{constraint:?}({})", term.text);
            match constraint.trim_start_matches(['=', '&']) {
                "~{memory}" => clobbers.push(r#""memory""#),
                "~{ccr}" => clobbers.push(r#""cc""#),
                "r" | "d" | "a" if constraint.starts_with('=') => {
                    outputs.extend(unbound_results.next().map(bound))
                }
                class if matches!(class, "r" | "d" | "a") || class.parse::<u8>().is_ok() => {
                    inputs.extend(unbound_operands.next().map(bound));
                }
                _ => bail!(
                    "the constraint `{constraint}` in `asm!({:?})` is not supported",
                    assembly.template
                ),
            }
        }
        // By names, since a digit may follow an operand. `$$` is a dollar, and starts none.
        let convert = |part: &str| {
            (0..outputs.len() + inputs.len()).fold(part.replace('%', "%%"), |part, number| {
                part.replace(&format!("${{{number}}}"), &format!("%[o{number}]"))
            })
        };
        let template = assembly.template.split("$$").map(convert).collect::<Vec<_>>().join("$");
        let qualifier = if assembly.volatile { " volatile" } else { "" };
        let [outputs, inputs, clobbers] = [outputs.join(","), inputs.join(","), clobbers.join(",")];
        self.say(format!("asm{qualifier}({template:?}:{outputs}:{inputs}:{clobbers})"));
        Ok(results)
    }
}
