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
            let bound = |term: &Term| format!("{constraint:?}({})", term.text);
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
        let mut template = assembly.template.replace('%', "%%");
        for index in 0..outputs.len() + inputs.len() {
            template = template.replace(&format!("${{{index}}}"), &format!("%{index}"));
        }
        let qualifier = if assembly.volatile { " volatile" } else { "" };
        let [outputs, inputs, clobbers] = [outputs.join(","), inputs.join(","), clobbers.join(",")];
        self.say(format!(
            "asm{qualifier}({:?}:{outputs}:{inputs}:{clobbers})",
            template.replace("$$", "$")
        ));
        Ok(results)
    }
}
