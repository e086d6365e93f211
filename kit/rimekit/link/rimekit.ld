/* Where everything lies in the cartridge and in work RAM. A memory map includes this. */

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

ASSERT(ADDR(.vectors) == 0 && SIZEOF(.vectors) == 0x100,
  "runtime: there must be 64 vectors at address 0");
ASSERT(ADDR(.header) == 0x100 && SIZEOF(.header) == 0x100,
  "program: there is no header; `rimekit::entry!(main);` makes one");
ASSERT(ADDR(.status) == 0xFF0000 && SIZEOF(.status) >= 24,
  "runtime: the status block must be the first thing in RAM");
ASSERT(__data_source % 2 == 0 && __data_start % 2 == 0,
  "runtime: .data must be at even addresses, since start-up copies it in longs");
