// flags: -fanalyzer
#include <pthread.h>
#include <stddef.h>
#include <stdlib.h>
struct link { struct link *next; };
struct job { int due; struct link waiting, running; };
struct rate { double value; };
struct timed_job { struct job job; long limit; };
struct dated { int due; };
void each(int (*)(void *), void *);

static int by_due(const void *a, const void *b) { return ((struct job *)a)->due - ((struct job *)b)->due; } // note: it is used here, in 'by_due'
void pointers(struct job **jobs, int n) { qsort(jobs, n, sizeof *jobs, by_due); } // warning: 'jobs' points to 'struct job *', but 'by_due' uses that as a 'job'
static int by_int(const void *a, const void *b) { return *(int *)a - *(int *)b; } // note: it is used here, in 'by_int'
void doubles(double *all, int n) { qsort(all, n, sizeof *all, by_int); } // warning: uses that as an integer of 4 bytes
static int by_float(const void *a, const void *b) { return *(float *)a < *(float *)b; } // note: it is used here, in 'by_float'
void integers(int *all, int n) { qsort(all, n, sizeof *all, by_float); } // warning: as a floating number of 4 bytes
static int by_text(const void *a, const void *b) { return **(char **)a - **(char **)b; } // note: it is used here, in 'by_text'
void records(struct job **jobs, int n) { qsort(jobs, n, sizeof *jobs, by_text); } // warning: as a pointer of another type
static void *run(void *context) { ((struct job *)context)->due = 0; return 0; } // note: it is used here, in 'run'
void thread(pthread_t *t, struct rate *r) { pthread_create(t, 0, run, r); } // warning: 'r' points to 'struct rate', but 'run' uses
static int due(void *context) { return ((struct job *)context)->due; } // note (2 times): it is used here, in 'due'
void callback(struct rate *r) { each(due, r); } // warning: but 'due' uses
int direct(struct rate *r) { return due(r); } // warning: but 'due' uses
int here(void) { struct rate r = { 1 }; void *p = &r; return ((struct job *)p)->due; } // warning: but is used as a 'job'
static int due_of(struct link *l) { return ((struct job *)((char *)l - offsetof(struct job, waiting)))->due; } // note: it is used here, in 'due_of'
int container(struct job *j) { return due_of(&j->running); } // warning: points into 'struct job', but at another member than is assumed
static int add(int a, int b) { return a + b; }
int cast(void) { int (*f)(int) = (int (*)(int))add; return f(1); } // warning: 'add' is called through 'int (*)(int)', which has other parameters

// These fit.
void structs(struct job *jobs, int n) { qsort(jobs, n, sizeof *jobs, by_due); }
void first_member(struct timed_job *t) { each(due, t); }
void leading_part(struct dated *d) { each(due, d); }
void bytes(char *room) { each(due, room); }
int right_member(struct job *j) { return due_of(&j->waiting); }
int untyped(struct job *j) { int (*f)(struct job *) = (int (*)(struct job *))due; return f(j); }
