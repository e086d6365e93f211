/* The game's memory map. The kit's script lays the program out in it. */

MEMORY
{
  ROM (rx) : ORIGIN = 0x000000, LENGTH = 2M   /* Save RAM starts here. */
  RAM (rw) : ORIGIN = 0xFF0000, LENGTH = 64K
}

INCLUDE rimekit.ld
