// flags: -Wall
void hook(void);
#pragma weak hook
void run(void) { if (hook) hook(); }
