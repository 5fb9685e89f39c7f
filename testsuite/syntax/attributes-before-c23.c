// flags: -std=c17 -pedantic
[[]] int empty; // warning: before C23
__extension__ [[deprecated]] int excused;
