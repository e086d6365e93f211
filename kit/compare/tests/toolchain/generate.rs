//! Seeded programs: arithmetic, shifts and masks of every width, on fields in memory, under
//! branches and loops, with tables and calls. Masks on fields are what tempt GCC into words at odd addresses.

use tinyrand::{Rand, Seeded, SplitMix};

const TYPES: [(&str, u32); 10] = [
    ("u8", 8),
    ("i8", 8),
    ("u16", 16),
    ("i16", 16),
    ("u32", 32),
    ("i32", 32),
    ("u64", 64),
    ("i64", 64),
    ("u128", 128),
    ("i128", 128),
];
const METHODS: [&str; 8] = [
    "wrapping_add",
    "wrapping_sub",
    "wrapping_mul",
    "saturating_add",
    "saturating_sub",
    "min",
    "max",
    "midpoint",
];
const UNARY: [&str; 6] =
    ["swap_bytes", "wrapping_neg", "leading_zeros", "trailing_zeros", "count_ones", "reverse_bits"];
const FIELDS: usize = 6;
/// The largest reach past 32 KiB, where an index no longer fits a word.
const TABLE: &str = "
    const fn table<const ROWS: usize, const COLUMNS: usize>() -> [[u16; COLUMNS]; ROWS] {
        let (mut table, mut cell) = ([[0; COLUMNS]; ROWS], 0);
        while cell < ROWS * COLUMNS {
            table[cell / COLUMNS][cell % COLUMNS] = (cell as u16).wrapping_mul(40_503);
            cell += 1;
        }
        table
    }
";

/// The dice, and how many functions the case has so far for an expression to call.
struct Writer(SplitMix, usize);

impl Writer {
    fn below(&mut self, limit: usize) -> usize {
        self.0.next_lim_usize(limit)
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// The slow 128-bit types are rare.
    fn any_type(&mut self) -> (&'static str, u32) {
        let choices = if self.below(12) == 0 { &TYPES } else { &TYPES[..8] };
        self.pick(choices)
    }

    fn expression(&mut self, of: (&'static str, u32), depth: u32) -> String {
        let (name, bits) = of;
        if depth == 0 {
            return match self.below(6) {
                0 => format!("({}_u64 as {name})", self.0.next_u64() >> self.below(64)),
                _ => format!("(it.{} as {name})", self.below(FIELDS)),
            };
        }
        let [a, b] = [(); 2].map(|()| self.expression(of, depth - 1));
        let shift = self.below(bits as usize) & if self.below(2) == 0 { !7 } else { !0 };
        let mask = format!(
            "({}_u128 as {name})",
            ((1_u128 << self.pick(&[1, 7, 8, 16, 24, 32])) - 1) << shift
        );
        match self.below(14) {
            0 | 1 => format!("{a}.{}({b})", self.pick(&METHODS)),
            2 => format!("({a} {} {b})", self.pick(&["&", "|", "^"])),
            3 => format!("({a} {} {shift})", self.pick(&["<<", ">>"])),
            4 => format!("({a} & !{mask} | {b} << {shift} & {mask})"),
            5 => format!(
                "{a}.{}({b} as u32)",
                self.pick(&["wrapping_shl", "wrapping_shr", "rotate_left", "rotate_right"])
            ),
            6 => format!(
                "{a}.{}({b}).unwrap_or(3)",
                self.pick(&["checked_div", "checked_rem", "checked_mul", "checked_add"])
            ),
            7 => format!("({a}.{}() as {name})", self.pick(&UNARY)),
            8 => format!("(if {} {{ {a} }} else {{ {b} }})", self.condition()),
            9 | 10 if self.1 != 0 => {
                let arguments = [(); FIELDS].map(|()| format!("it.{} as _", self.below(FIELDS)));
                format!("({a} ^ f{}({}) as {name})", self.below(self.1), arguments.join(", "))
            }
            11 => {
                let (rows, columns) = (self.pick(&[5, 128, 256, 3000]), 1 + self.below(7));
                let index = format!("{a} as {} as usize", self.pick(&TYPES[..4]).0);
                format!(
                    "(const {{ &table::<{rows}, {columns}>() }}.get({index}).map_or({b}, |row| row[{}] as {name}))",
                    self.below(columns)
                )
            }
            _ => {
                let inner = self.any_type();
                let bytes = self.below(inner.1 as usize / 8);
                format!("(({} >> {}) as {name})", self.expression(inner, depth - 1), bytes * 8)
            }
        }
    }

    fn condition(&mut self) -> String {
        let of = self.any_type();
        format!(
            "{} {} {}",
            self.expression(of, 0),
            self.pick(&["<", "<=", "==", "!=", ">"]),
            self.expression(of, 1)
        )
    }

    /// One that takes its arguments in registers, and may call those before it.
    fn function(&mut self) -> String {
        let parameters =
            (0..FIELDS).map(|field| format!("p{field}: {},", self.pick(&TYPES[..6]).0));
        let parameters: String = parameters.collect();
        let fields: String = (0..FIELDS).map(|field| format!("p{field},")).collect();
        let of = self.pick(&TYPES[..6]);
        let (body, number) = (self.expression(of, 2), self.1);
        self.1 += 1;
        format!(
            "#[inline(never)] fn f{number}({parameters}) -> {} {{ let it = ({fields}); {body} }}\n",
            of.0
        )
    }

    fn case(&mut self, number: u32) -> String {
        self.1 = 0;
        let functions = [(); 3].map(|()| self.function()).concat();
        let fields = [(); FIELDS].map(|()| self.any_type());
        let mut body = String::new();
        for _ in 0..5 {
            let (field, depth) = (self.below(FIELDS), 1 + self.below(3) as u32);
            let assignment = format!("it.{field} = {};", self.expression(fields[field], depth));
            body += &match self.below(4) {
                0 => {
                    format!("if {} && {} {{ {assignment} }}\n", self.condition(), self.condition())
                }
                1 => format!("for _ in 0..it.0 as u8 & 3 {{ {assignment} }}\n"),
                _ => assignment + "\n",
            };
        }
        let types = fields.map(|field| field.0).join(", ");
        let values = fields.map(|(name, bits)| format!("mill.number({bits}) as {name}")).join(", ");
        let folds: String =
            (0..FIELDS).map(|field| format!("mill.fold(it.{field} as u128);")).collect();
        format!(
            "pub fn t{number}(seed: u32) -> u32 {{
                {functions}
                #[inline(never)] fn change(all: &mut [({types})]) {{ for it in all {{\n{body} }} }}
                let mut mill = support::Mill::new(seed);
                let mut all = [(); 3].map(|()| ({values}));
                change(core::hint::black_box(&mut all));
                for it in all {{ {folds} }}
                mill.hash
            }}\n"
        )
    }
}

pub fn cases(seed: u64, count: u32) -> String {
    let mut writer = Writer(SplitMix::seed(seed), 0);
    let support =
        format!("#[path = {:?}] mod support;\n", rimekit_compare::cases().join("support.rs"));
    support + TABLE + &(0..count).map(|number| writer.case(number)).collect::<String>()
}
