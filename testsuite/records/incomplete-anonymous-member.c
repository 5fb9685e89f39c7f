// flags: -fms-extensions
struct hidden;
struct shown { int n; };
struct outer {
    struct shown;
    struct hidden; // error at `struct`: anonymous member has the incomplete type 'struct hidden'
};
