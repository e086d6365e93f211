/* Where everything lies in the cartridge and in work RAM. */

MEMORY
{
  ROM (rx) : ORIGIN = 0x000000, LENGTH = 2M   /* Save RAM starts here. The budget is 1 MiB. */
  RAM (rw) : ORIGIN = 0xFF0000, LENGTH = 64K
}

ENTRY(reset)

SECTIONS
{
  .vectors : { KEEP(*(.vectors)) } > ROM
  .header : { KEEP(*(.header)) } > ROM
  .text : { *(.text .text.*) } > ROM
  .rodata : { *(.rodata .rodata.*) . = ALIGN(4); } > ROM

  .status (NOLOAD) : { KEEP(*(.status)) . = ALIGN(4); } > RAM
  .data : { __data_start = .; *(.data .data.*) . = ALIGN(4); __data_end = .; } > RAM AT > ROM
  .bss (NOLOAD) : { *(.bss .bss.* COMMON) . = ALIGN(2); __statics_end = .; } > RAM

  /DISCARD/ : { *(.comment .note.* .eh_frame) }
}

__data_source = LOADADDR(.data);
/* The stack starts at the top of RAM: the 68000 has 24 address lines, so this wraps. */
__stack_top = ORIGIN(RAM) + LENGTH(RAM);
/* The image is padded to a power of two, of at least 128 KiB. */
__rom_last = MAX(128K, 1 << LOG2CEIL(__data_source + SIZEOF(.data))) - 1;

ASSERT(ADDR(.vectors) == 0 && SIZEOF(.vectors) == 0x100,
  "runtime: there must be 64 vectors at address 0; link src/rt/start.s");
ASSERT(ADDR(.header) == 0x100 && SIZEOF(.header) == 0x100,
  "runtime: the header must fill $100 to $1FF; a field in src/rt/start.s has the wrong length");
ASSERT(ADDR(.status) == 0xFF0000 && SIZEOF(.status) >= 24,
  "runtime: the status block must be the first thing in RAM");
ASSERT(__data_source % 2 == 0 && __data_start % 2 == 0,
  "runtime: .data must be at even addresses, since start-up copies it in longs");
ASSERT(__stack_top - __statics_end >= 40K,
  "program: statics leave less than 40 KiB for the stack, where the game's state lives; make tables immutable, so that they stay in ROM");
