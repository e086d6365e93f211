/* A bare 68000 with RAM everywhere. `bare::call` calls `run_case`. */
ENTRY(run_case)

SECTIONS
{
  . = 0;
  .vectors : { . = 0x400; BYTE(0) }
  .text : { *(.text .text.*) }
  .rodata : { *(.rodata .rodata.*) }
  /* The byte has the zeros before it go into the image. */
  .data : { *(.data .data.*) *(.bss .bss.*) BYTE(0) __statics_end = .; }
  /DISCARD/ : { *(.comment .note.*) }
}

__stack_top = 4M;

/* What a file's own panic handler calls. */
die = abort;
EXTERN(abort)
