| What compiled code calls for memory and for arithmetic that the 68000 lacks. Debian's libgcc is
| 68020 code, so none of it is linked. Arguments are on the stack; d0, d1, a0 and a1 are free.

| A routine that only this file can name, so that a program may use the name too.
        .macro  private name
        .section .text.\name,"ax"
\name:
        .endm

        .macro  routine name
        .globl  \name
        private \name
        .endm

| Moves d1 bytes with `byte` and `long`. Uses longs only if d0 is even: the addresses' parities
| agree. If a0 is odd, a byte goes first.
        .macro  move_all byte,long
        tst.w   12(%sp)                 | The length's high word, which `dbra` cannot count.
        bne.s   6f
        lsr.b   #1,%d0
        bcs.s   8f
        move.w  %a0,%d0
        lsr.b   #1,%d0
        bcc.s   1f
        subq.l  #1,%d1
        bcs.s   9f
        \byte
1:      move.w  %d1,%d0
        lsr.w   #5,%d0
        bra.s   3f
2:      .rept   8
        \long
        .endr
3:      dbra    %d0,2b
        moveq   #31,%d0
        and.w   %d1,%d0
        lsr.w   #2,%d0
        bra.s   5f
4:      \long
5:      dbra    %d0,4b
        and.w   #3,%d1
        bra.s   8f
7:      \byte
8:      dbra    %d1,7b
9:      move.l  4(%sp),%d0
        move.l  %d0,%a0
        rts
6:      \byte
        subq.l  #1,%d1
        bne.s   6b
        bra.s   9b
        .endm

        routine memcpy
        movem.l 4(%sp),%a0-%a1
        move.l  12(%sp),%d1
copy_up:
        move.w  %a0,%d0
        add.w   %a1,%d0
        move_all "move.b (%a1)+,(%a0)+","move.l (%a1)+,(%a0)+"

        routine memmove
        movem.l 4(%sp),%a0-%a1
        move.l  12(%sp),%d1
        cmp.l   %a1,%a0
        bhi.s   0f
        jmp     copy_up
0:      add.l   %d1,%a0
        add.l   %d1,%a1
        move.w  %a0,%d0
        add.w   %a1,%d0
        move_all "move.b -(%a1),-(%a0)","move.l -(%a1),-(%a0)"

        routine memset
        move.b  11(%sp),10(%sp)         | The byte four times over, in a1 and in its own argument.
        move.w  10(%sp),8(%sp)
        movem.l 4(%sp),%a0-%a1
        move.l  12(%sp),%d1
        moveq   #0,%d0
        move_all "move.b 11(%sp),(%a0)+","move.l %a1,(%a0)+"

        routine memcmp
        .globl  bcmp
bcmp:   movem.l 4(%sp),%a0-%a1
        move.l  12(%sp),%d1
        moveq   #0,%d0
1:      subq.l  #1,%d1
        bcs.s   2f
        cmpm.b  (%a1)+,(%a0)+
        beq.s   1b
        move.b  -(%a0),%d0
        moveq   #0,%d1
        move.b  -(%a1),%d1
        sub.l   %d1,%d0
2:      rts

        routine strlen
        move.l  4(%sp),%a0
1:      tst.b   (%a0)+
        bne.s   1b
        move.l  %a0,%d0
        sub.l   4(%sp),%d0
        subq.l  #1,%d0
        rts

        routine __mulsi3
        move.w  4(%sp),%d0
        mulu.w  10(%sp),%d0
        move.w  8(%sp),%d1
        mulu.w  6(%sp),%d1
        add.w   %d0,%d1
        move.w  6(%sp),%d0
        mulu.w  10(%sp),%d0
        swap    %d0
        add.w   %d1,%d0
        swap    %d0
        rts

| Adds to d0 the low long of the product of the longs at these stack offsets.
        .macro  add_cross high,low
        move.l  \high(%sp),%d2
        beq.s   2f
        addq.l  #1,%d2                  | A sign-extended factor is 0 or -1: no multiply needed.
        bne.s   1f
        sub.l   \low(%sp),%d0
        bra.s   2f
1:      movem.l %d0-%d1,-(%sp)
        move.l  \high+8(%sp),-(%sp)
        move.l  \low+12(%sp),-(%sp)
        jsr     __mulsi3
        addq.l  #8,%sp
        add.l   (%sp)+,%d0
        move.l  (%sp)+,%d1
2:
        .endm

| Adds to d0:d1 the product of the words at these stack offsets, one word up.
        .macro  add_middle first,second
        move.w  \first(%sp),%d2
        mulu.w  \second(%sp),%d2
        swap    %d1
        add.w   %d2,%d1
        clr.w   %d2
        swap    %d2
        addx.l  %d2,%d0
        swap    %d1
        .endm

        routine __muldi3
        move.l  %d2,-(%sp)              | a is at 8 and 12, b at 16 and 20.
        move.w  14(%sp),%d1
        mulu.w  22(%sp),%d1
        move.w  12(%sp),%d0
        mulu.w  20(%sp),%d0
        add_middle 12,22
        add_middle 14,20
        add_cross 8,20
        add_cross 16,12
        move.l  (%sp)+,%d2
        rts

| d0 / d1, unsigned: the quotient in d0 and the remainder in d1.
        private divide_longs
        move.l  %d2,%a0
        cmp.l   #0xFFFF,%d1
        bhi.s   1f
        move.w  %d0,%d2                 | A word divisor: two steps of long division.
        clr.w   %d0
        swap    %d0
        divu.w  %d1,%d0
        exg     %d0,%d2
        swap    %d0
        swap    %d2
        move.w  %d2,%d0
        swap    %d0
        divu.w  %d1,%d0
        move.w  %d0,%d2
        clr.w   %d0
        swap    %d0
        move.l  %d0,%d1
        move.l  %d2,%d0
        move.l  %a0,%d2
        rts
1:      move.l  %d1,%a1                 | Else the quotient fits a word: 16 steps, a bit each.
        move.l  %d0,%d1
        clr.w   %d1
        swap    %d1
        swap    %d0
        clr.w   %d0
        moveq   #15,%d2
2:      add.l   %d0,%d0
        addx.l  %d1,%d1
        cmp.l   %a1,%d1
        blo.s   3f
        sub.l   %a1,%d1
        addq.w  #1,%d0
3:      dbra    %d2,2b
        move.l  %a0,%d2
        rts

        routine __udivsi3
        movem.l 4(%sp),%d0-%d1
        jmp     divide_longs

        routine __umodsi3
        movem.l 4(%sp),%d0-%d1
        jsr     divide_longs
        move.l  %d1,%d0
        rts

| Divides the magnitudes of the two arguments.
        .macro  divide_signed_longs
        move.l  4(%sp),%d0
        bpl.s   1f
        neg.l   %d0
1:      move.l  8(%sp),%d1
        bpl.s   2f
        neg.l   %d1
2:      jsr     divide_longs
        .endm

        routine __divsi3
        divide_signed_longs
        move.b  8(%sp),%d1
        eor.b   %d1,4(%sp)
        bpl.s   3f
        neg.l   %d0
3:      rts

        routine __modsi3
        divide_signed_longs
        move.l  %d1,%d0
        tst.b   4(%sp)
        bpl.s   3f
        neg.l   %d0
3:      rts

| d0:d1 / d4:d5, unsigned: the quotient in d0:d1 and the remainder in d2:d3. Uses d6.
        private divide_doubles
        moveq   #0,%d2
        moveq   #0,%d3
        moveq   #63,%d6
1:      add.l   %d1,%d1
        addx.l  %d0,%d0
        addx.l  %d3,%d3
        addx.l  %d2,%d2
        cmp.l   %d4,%d2
        bne.s   2f
        cmp.l   %d5,%d3
2:      blo.s   3f
        sub.l   %d5,%d3
        subx.l  %d4,%d2
        addq.w  #1,%d1
3:      dbra    %d6,1b
        rts

| Negates high:low if the byte at `sign` is negative.
        .macro  negate_if sign,high,low
        tst.b   \sign
        bpl.s   1f
        neg.l   \low
        negx.l  \high
1:
        .endm

        .macro  double_division name,signed,remainder
        routine \name
        movem.l %d2-%d6,-(%sp)
        movem.l 24(%sp),%d0-%d1/%d4-%d5
        .if \signed
        negate_if 24(%sp),%d0,%d1
        negate_if 32(%sp),%d4,%d5
        .endif
        jsr     divide_doubles
        .if \remainder
        move.l  %d2,%d0
        move.l  %d3,%d1
        .elseif \signed
        move.b  32(%sp),%d2
        eor.b   %d2,24(%sp)
        .endif
        .if \signed
        negate_if 24(%sp),%d0,%d1
        .endif
        movem.l (%sp)+,%d2-%d6
        rts
        .endm

        double_division __udivdi3,0,0
        double_division __umoddi3,0,1
        double_division __divdi3,1,0
        double_division __moddi3,1,1

| A 64-bit shift, one bit a turn.
        .macro  double_shift name,first,second
        routine \name
        move.l  %d2,%a0
        movem.l 4(%sp),%d0-%d2
        and.w   #63,%d2
        bra.s   2f
1:      \first
        \second
2:      dbra    %d2,1b
        move.l  %a0,%d2
        rts
        .endm

        double_shift __ashldi3,"add.l %d1,%d1","addx.l %d0,%d0"
        double_shift __lshrdi3,"lsr.l #1,%d0","roxr.l #1,%d1"
        double_shift __ashrdi3,"asr.l #1,%d0","roxr.l #1,%d1"

| Counts the zeros that `shift` moves out of a word before the first one; `near` is the half of
| the argument that is looked at first. The argument is not 0.
        .macro  count_zeros name,near,far,shift
        routine \name
        moveq   #-1,%d0
        move.w  \near(%sp),%d1
        bne.s   1f
        moveq   #15,%d0
        move.w  \far(%sp),%d1
1:      addq.l  #1,%d0
        \shift
        bcc.s   1b
        rts
        .endm

        count_zeros __clzsi2,4,6,"add.w %d1,%d1"
        count_zeros __ctzsi2,6,4,"lsr.w #1,%d1"

        routine __popcountsi2
        moveq   #0,%d0
        move.l  4(%sp),%d1
        beq.s   2f
1:      addq.w  #1,%d0
        move.l  %d1,%a0
        subq.l  #1,%a0
        move.l  %a0,4(%sp)
        and.l   4(%sp),%d1
        bne.s   1b
2:      rts

| The rest are what GCC may make of a pattern that it knows. They are seldom called, and so short.

        routine __paritydi2
        move.l  8(%sp),%d0
        eor.l   %d0,4(%sp)
        jmp     __paritysi2

        routine __paritysi2
        move.l  4(%sp),-(%sp)
        jsr     __popcountsi2
        addq.l  #4,%sp
        and.w   #1,%d0
        rts

        routine __popcountdi2
        move.l  8(%sp),-(%sp)
        jsr     __popcountsi2
        move.l  %d0,12(%sp)
        move.l  8(%sp),(%sp)
        jsr     __popcountsi2
        addq.l  #4,%sp
        add.l   8(%sp),%d0
        rts

| Calls `count` on the `near` half of the argument; or, if that is 0, on the other and adds 32.
        .macro  count_double name,near,far,count
        routine \name
        move.l  \near(%sp),-(%sp)
        bne.s   1f
        move.l  \far+4(%sp),(%sp)
        jsr     \count
        add.w   #32,%d0
        bra.s   2f
1:      jsr     \count
2:      addq.l  #4,%sp
        rts
        .endm

        count_double __clzdi2,4,8,__clzsi2
        count_double __ctzdi2,8,4,__ctzsi2

| The place of the lowest one, from 1, or 0. A long is its own second half.
        .macro  first_set name,second,count
        routine \name
        move.l  4(%sp),%d0
        or.l    \second(%sp),%d0
        beq.s   1f
        move.l  \second(%sp),-(%sp)
        move.l  8(%sp),-(%sp)
        jsr     \count
        addq.l  #8,%sp
        addq.l  #1,%d0
1:      rts
        .endm

        first_set __ffssi2,4,__ctzsi2
        first_set __ffsdi2,8,__ctzdi2

| How many bits after the sign bit are the same as it.
        .macro  sign_bits name,second,most
        routine \name
        move.l  %d2,%a0
        move.l  4(%sp),%d1
        move.l  \second(%sp),%d2
        moveq   #0,%d0
1:      add.l   %d2,%d2
        addx.l  %d1,%d1
        bvs.s   2f
        addq.w  #1,%d0
        cmp.w   #\most,%d0
        bne.s   1b
2:      move.l  %a0,%d2
        rts
        .endm

        sign_bits __clrsbsi2,4,31
        sign_bits __clrsbdi2,8,63

        .macro  load_swapped from,to
        move.l  \from(%sp),\to
        rol.w   #8,\to
        swap    \to
        rol.w   #8,\to
        .endm

        routine __bswapsi2
        load_swapped 4,%d0
        rts

        routine __bswapdi2
        load_swapped 8,%d0
        load_swapped 4,%d1
        rts

        routine __negdi2
        movem.l 4(%sp),%d0-%d1
        neg.l   %d1
        negx.l  %d0
        rts

| 0 if the first is the less, 1 if they are equal, and else 2.
        .macro  double_order name,less
        routine \name
        moveq   #0,%d0
        movem.l 4(%sp),%d1/%a0
        cmp.l   12(%sp),%d1
        \less   2f
        bne.s   1f
        cmp.l   16(%sp),%a0
        blo.s   2f
        bne.s   1f
        moveq   #-1,%d0
1:      addq.l  #2,%d0
2:      rts
        .endm

        double_order __cmpdi2,blt.s
        double_order __ucmpdi2,blo.s

        routine abort
        illegal
