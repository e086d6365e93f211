/* A bare 68000 with RAM everywhere. `compare` calls `run_case` itself. */
ENTRY(run_case)

SECTIONS
{
  . = 0;
  .vectors : { . = 0x400; BYTE(0) }
  .text : { *(.text .text.*) }
  .rodata : { *(.rodata .rodata.*) }
  .data : { *(.data .data.*) *(.bss .bss.*) }
  /DISCARD/ : { *(.comment .note.*) }
}

/* What a file's own panic handler calls. */
die = abort;
EXTERN(abort)
