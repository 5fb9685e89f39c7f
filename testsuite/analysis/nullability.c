// flags: -fanalyzer --compiler=clang-19
struct user { int age; struct user *boss; };
struct user *_Nullable find(int id);
struct user *_Nonnull current(void);
void greet(struct user *_Nonnull user);
void note(struct user *_Nullable user);
int is_valid(struct user *user);
extern int verbose;

int age_of(struct user *_Nullable user) { return user->age; } // warning: 'user' is dereferenced with no test, though it is '_Nullable'
int tested(struct user *_Nullable user) { return user ? user->age : 0; }
int tested_elsewhere(struct user *_Nullable user) { return is_valid(user) ? user->age : 0; }
void null_only_when_empty(char *_Nullable buffer, unsigned length) { if (length) buffer[0] = 0; }
void handed_on(struct user *_Nullable user) { note(user); }

void logged(struct user *_Nullable user, struct user *_Nonnull admin) {
    if (verbose) // note: whenever 'verbose != 0'
        greet(user); // warning: 'user' is passed to 'greet', which needs an object, with no test
    greet(admin);
}

int found(int id) {
    struct user *user = find(id); // note: it may become null here
    return user->age; // warning: with no test of the '_Nullable' result of 'find'
}

struct user *_Nonnull promoted(int id) {
    struct user *user = find(id); // note: it may become null here
    return user; // warning: 'user' is returned from 'promoted', which never returns null, with no test
}

struct user *_Nonnull or_current(int id) {
    struct user *user = find(id);
    return user ? user : current();
}

struct user *_Nonnull boss_of(struct user *_Nonnull user) {
    struct user *boss = 0; // note: it becomes null here
    if (user->age < 60) // note: whenever 'user->age >= 60'
        boss = user->boss;
    return boss; // warning: 'boss' is null, but 'boss_of' is declared never to return null
}

// A test that the contract makes needless says nothing.
struct user *_Nonnull wary(struct user *_Nonnull user) { if (!user) return user; return user->boss; }
int wary_of_result(void) { struct user *user = current(); if (!user) verbose = 1; return user->age; }

void greet_nobody(int id) {
    struct user *user = 0; // note: it becomes null here
    if (id) // note: whenever 'id == 0'
        user = current();
    greet(user); // warning: 'greet' dereferences 'user', which is null
}

// The annotation holds of a function with code too, and that code decides where it can.
static struct user root;
static struct user *_Nullable look_up(int id) { return id ? find(id) : 0; }
static struct user *_Nullable by_rank(int rank) { return rank == 0 ? &root : 0; }
int looked_up(int id) {
    struct user *user = look_up(id); // note: here
    return user->age; // warning: 'user' is dereferenced
}
int of_root(void) { return by_rank(0)->age; }

struct user *_Nonnull nobody(void) { return (void *)(long)(verbose - verbose); } // warning: the result is null
