// flags: -fanalyzer
#include <pthread.h>
struct queue { pthread_mutex_t lock; int count; };
pthread_mutex_t big;
void work(void);

int early_return(struct queue *q) {
  pthread_mutex_lock(&q->lock); // note: it is locked here
  if (q->count == 0) return -1; // warning: 'q->lock' is still held from line 8 at this return, though other paths unlock it // note: whenever 'q->count == 0' here
  q->count--;
  pthread_mutex_unlock(&q->lock);
  return 0;
}
static void count(struct queue *q) {
  pthread_mutex_lock(&q->lock); // note: it is locked here, in 'count'
  q->count++;
  pthread_mutex_unlock(&q->lock);
}
void by_caller(struct queue *q) {
  pthread_mutex_lock(&q->lock); // note: it is locked here
  count(q); // warning: 'q->lock' is locked again while it is held from line 20
  pthread_mutex_unlock(&q->lock);
}
static void leave(void) { pthread_mutex_unlock(&big); } // note (2 times): it is unlocked here, in 'leave'
void twice(void) {
  leave(); // note: 'twice' calls 'leave'
  leave(); // warning: 'big' is unlocked again after line 26
}
static void *holder(void *unused) {
  pthread_mutex_lock(&big); // note: it is locked here
  return unused; // warning: the thread ends while 'big' is held from line 30
}
static void *stranger(void *unused) {
  pthread_mutex_unlock(&big); // warning: 'big' is unlocked by a thread that has not locked it
  return unused;
}
void start(pthread_t *thread) {
  pthread_create(thread, 0, holder, 0);
  pthread_create(thread, 0, stranger, 0);
}
void unnamed(unsigned long base) {
  pthread_mutex_lock((void *)(base + 8)); // note: it is locked here
  pthread_mutex_lock((void *)(base + 8)); // warning: a lock is locked again
}

// These are in balance.
void enter(void) { pthread_mutex_lock(&big); }
void same_flag(int is_shared) { if (is_shared) enter(); work(); if (is_shared) leave(); }
void tried(void) { if (pthread_mutex_trylock(&big)) return; work(); leave(); }
static int held_on_success(struct queue *q) {
  pthread_mutex_lock(&q->lock);
  if (q->count) return 1;
  pthread_mutex_unlock(&q->lock);
  return 0;
}
void user(struct queue *q) { if (held_on_success(q)) pthread_mutex_unlock(&q->lock); }
void renamed(struct queue **q) { pthread_mutex_lock(&(*q)->lock); work(); pthread_mutex_unlock(&(*q)->lock); }
