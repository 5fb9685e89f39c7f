_Noreturn void stop(void);
noreturn void halt(void); // error at `noreturn`: unknown name 'noreturn' before 'void'; it is defined in <stdnoreturn.h>
EXPORT void start(void); // error at `EXPORT`: is a macro's definition missing?
