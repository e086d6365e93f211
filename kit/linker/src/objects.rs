//! Turns C into assembly and assembly into object files, keeping each for as long as its source stays the same.

use crate::listing;
use anyhow::{Result, bail};
use rimekit_toolchain::{
    gnu::{tool, version},
    output,
};
use std::{
    collections::HashSet,
    fs,
    path::{Path, PathBuf},
    sync::Mutex,
};

const GCC_FLAGS: &[&str] = &[
    "-S",
    "-O3",
    "-m68000",
    // The default copies blocks to save jumps: a sixth more code, for under 2% of speed.
    "-freorder-blocks-algorithm=simple",
    // LLVM works values out ahead of the branches that need them, which takes registers.
    "--param=sink-frequency-threshold=100",
    // A call by name takes no register, and shows the search for the deepest stack where it goes.
    "-fno-function-cse",
    // A pair comes back in d0 and d1, whatever this GCC's default is.
    "-freg-struct-return",
    // Memory is not collected in so short a run.
    "--param=ggc-min-heapsize=500000",
    "-w",
    "-ffreestanding",
    "-fno-pic",
    "-fomit-frame-pointer",
    "-fno-asynchronous-unwind-tables",
    "-ffunction-sections",
    // The IR's memory has no types, its sums wrap, and address 0 holds the vectors.
    "-fno-strict-aliasing",
    "-fwrapv",
    "-fwrapv-pointer",
    "-fno-delete-null-pointer-checks",
    // Debian's GCC ignores `-mstrict-align`, and these passes invent words at odd addresses.
    "-fdisable-tree-bswap",
    "-fno-store-merging",
    "-fno-tree-vectorize",
    "-fno-tree-loop-distribute-patterns",
    // So does `combine`, but rarely, and it is worth having: this notes each access's alignment.
    "-dP",
];

/// Passes that are turned off if this GCC has them. GCC 14's `fold-mem-offsets` loses the offset of
/// a move from memory to memory. The others are GCC 15's, and change the widths of accesses.
const UNSAFE_PASSES: [&str; 3] = ["fold-mem-offsets", "late-combine-instructions", "ext-dce"];

/// What else decides a product. The rest of the linker shows in the sources.
const RECIPE: [&str; 2] = [include_str!("objects.rs"), include_str!("listing.rs")];

/// A folder of objects, each named after a hash of its source and of the tools.
pub struct Objects {
    folder: PathBuf,
    tools: u64,
    passes_off: Vec<String>,
    used: Mutex<HashSet<PathBuf>>,
}

impl Objects {
    pub fn new(folder: PathBuf) -> Result<Self> {
        fs::create_dir_all(&folder)?;
        let passes = output(tool("gcc").arg("--help=optimizers"))?;
        let present = UNSAFE_PASSES.iter().filter(|pass| passes.contains(&format!("-f{pass} ")));
        let passes_off = present.map(|pass| format!("-fno-{pass}")).collect();
        let compilers = (version("gcc")?, version("as")?, tool("gcc").get_program().to_owned());
        Ok(Self {
            folder,
            tools: crate::digest(&(compilers, RECIPE)),
            passes_off,
            used: Mutex::default(),
        })
    }

    pub fn listing_of(&self, source: &str) -> Result<String> {
        let listing = self.cached(source, ["c", "gcc"], |c_file, out| {
            let compile = |extra: Option<String>| {
                let mut gcc = tool("gcc");
                gcc.args(GCC_FLAGS).args(&self.passes_off).args(extra);
                output(gcc.arg(c_file).args(["-o", "-"]))
            };
            let mut listing = compile(None)?;
            // To GCC, a name that was given with `asm` starts with a star.
            let unaligned = listing::with_unaligned_words(&listing).join(",*");
            if !unaligned.is_empty() {
                listing = compile(Some(format!("-fdisable-rtl-combine=*{unaligned}")))?;
            }
            if let Some(instruction) = listing::too_early(&listing) {
                bail!(
                    "{}: GCC runs `{}` before a function has its arguments",
                    c_file.display(),
                    instruction.trim()
                );
            }
            Ok(fs::write(out, listing::without_rtl(&listing))?)
        })?;
        Ok(fs::read_to_string(listing)?)
    }

    pub fn of_assembly(&self, source: &str) -> Result<PathBuf> {
        self.cached(source, ["s", "o"], |listing, out| {
            // `-m68000` rejects the 68020's addressing modes, which no emulator faults on.
            output(tool("as").args(["-m68000", "--noexecstack", "-o"]).args([out, listing]))
                .map(drop)
        })
    }

    /// Has `make` turn a file of the source into its product, unless that is there already.
    fn cached(
        &self,
        source: &str,
        extensions: [&str; 2],
        make: impl FnOnce(&Path, &Path) -> Result<()>,
    ) -> Result<PathBuf> {
        let stem = self.folder.join(format!("{:016x}", crate::digest(&(source, self.tools))));
        let [input, product] = extensions.map(|extension| stem.with_extension(extension));
        if !product.exists() {
            let partial = stem.with_extension("partial");
            fs::write(&input, source)?;
            make(&input, &partial)?;
            fs::rename(partial, &product)?;
        }
        self.used.lock().expect("no holder panics").insert(stem);
        Ok(product)
    }

    /// Deletes what this link did not use.
    pub fn sweep(self) -> Result<()> {
        let used = self.used.into_inner().expect("no holder panics");
        for file in fs::read_dir(&self.folder)? {
            let path = file?.path();
            if !used.contains(&path.with_extension("")) {
                fs::remove_file(path)?;
            }
        }
        Ok(())
    }
}
