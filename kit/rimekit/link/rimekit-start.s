| Vectors and start-up. Assembled by GNU as: LLVM's assembler gets the 68000 wrong.

        .section .vectors,"a"
        .long   __stack_top, reset
        .altmacro
        .macro  vector number
        .if \number == 30
        .long   vblank_entry
        .elseif \number == 28
        .long   hblank_entry
        .else
        .long   exception_\number
        .pushsection .text.exceptions,"ax"
exception_\number:
        moveq   #\number,%d0
        bra.w   exception
        .popsection
        .endif
        .endm
        .set    number,2
        .rept   62
        vector  %number
        .set    number,number+1
        .endr
        .noaltmacro

        .text
| Power-on and the Reset button take the same path: a flash cart's menu makes every start warm.
        .globl  reset
reset:
        move.w  #0x2700,%sr
        moveq   #0x0F,%d0               | Consoles past version 0 lock the VDP until they see SEGA.
        and.b   0xA10001,%d0
        beq.s   1f
        move.l  #0x53454741,0xA14000
1:      move.w  #0x0100,0xA11100        | Ask for the Z80's bus, before it runs what RAM holds.
        move.w  #0x0100,0xA11200

        lea     __stack_top,%sp         | Clear all of work RAM, 128 bytes a turn.
        move.l  %sp,%a0
        movem.l zeros(%pc),%d0-%d6/%a1
        move.w  #65536/128-1,%d7
2:      .rept   4
        movem.l %d0-%d6/%a1,-(%a0)
        .endr
        dbra    %d7,2b

        lea     __data_source,%a0
        lea     __data_start,%a1
        bra.s   4f
3:      move.l  (%a0)+,(%a1)+
4:      cmp.l   #__data_end,%a1
        blo.s   3b
        jmp     rimekit_start
zeros:  .fill   8,4,0

| An overclocked Genesis Plus GX runs on past `stop` until its slice of time is used up. So what
| follows does nothing, and takes long enough for a 68000 of seven times the speed.
        .macro  sleep mask
0:      stop    #0x2000+\mask*0x100
        .rept   4
        nop
        .endr
        bra.s   0b
        .endm

        .globl  rimekit_halt, rimekit_await_vblank
rimekit_halt:
        sleep   7
rimekit_await_vblank:
        sleep   1

        .macro  serve handler
        movem.l %d0-%d1/%a0-%a1,-(%sp)
        jsr     \handler
        movem.l (%sp)+,%d0-%d1/%a0-%a1
        rte
        .endm

| Only rimekit_await_vblank has an odd mask. The interrupt then returns in its place, still masked.
vblank_entry:
        btst    #0,(%sp)
        beq.s   1f
        addq.l  #6,%sp
        rts
1:      serve   rimekit_vblank_without_frame

hblank_entry:
        serve   rimekit_hblank

| Calls rimekit_fault(vector, place) on a fresh stack, since the old one may be the cause.
exception:
        move.w  #0x2700,%sr
        cmp.w   #3,%d0                  | Bus and address errors push eight bytes more.
        bhi.s   1f
        addq.l  #8,%sp
1:      move.l  2(%sp),%d1
        lea     __stack_top,%sp
        move.l  %d1,-(%sp)
        move.l  %d0,-(%sp)
        jsr     rimekit_fault

        .globl  rimekit_leave_for_fault_screen
rimekit_leave_for_fault_screen:
        lea     __stack_top,%sp
        jsr     rimekit_fault_screen
