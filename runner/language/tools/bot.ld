/* Lays a bot out for fuzz/arena/image.c, which runs its constructors and puts its memory back for each
 * game. Priorities of one or two digits are the sanitizers', and stay with the loader. */
SECTIONS {
  .cg_bot_constructors : {
    cg_bot_constructors = .;
    KEEP(bot.o(SORT_BY_INIT_PRIORITY(.init_array.[0-9][0-9][0-9]*)))
    KEEP(bot.o(.init_array))
    cg_bot_constructors_end = .;
  }
} INSERT BEFORE .init_array;

SECTIONS {
  .cg_bot_data : { cg_bot_data = .; BYTE(0) }
} INSERT BEFORE .data;

/* The bot's own zeroes get whole pages, so that those can be given back. */
SECTIONS {
  .cg_bot_data_end (NOLOAD) : { cg_bot_data_end = .; . += 1; }
  .cg_bot_zeroes (NOLOAD) : ALIGN(CONSTANT(MAXPAGESIZE)) {
    cg_bot_zeroes = .;
    bot.o(.bss .bss.* COMMON)
    cg_bot_zeroes_end = .;
    . = ALIGN(. + 1, CONSTANT(MAXPAGESIZE));
  }
} INSERT AFTER .bss;
