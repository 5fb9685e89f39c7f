// flags: --sparse
#include "sparse.h"

struct request { int size; char name[8]; char __user *data; };
void take(int *); // note: 'take' is declared here
void take_any(__force const void *);
int log_line(const char *, ...);

int __user *conversions(int *plain, int __user *user, int __iomem *io, void *any, void __user *any_user) {
    plain = user; // warning: different address spaces: assigning 'int __user *' to 'int *' [-Waddress-space]
    user = io; // warning: assigning 'int __iomem *' to 'int __user *'
    any = user; // warning: assigning 'int __user *' to 'void *'
    user = any; // warning: assigning 'void *' to 'int __user *'
    plain = (void __user *)0; // warning: assigning 'void __user *' to 'int *'
    take(user); // warning: passing 'int __user *' where 'int *' is expected (argument 1 of 'take')
    struct request made = { .data = "text" }; // warning: initializing 'char __user *' with 'char *'
    user = any_user;
    any_user = user + 1;
    user = NULL;
    user = 0;
    _Bool is_set = user;
    take_any(user);
    log_line("%p", user);
    int __kernel *same = plain;
    return plain; // warning: returning 'int *' from a function that returns 'int __user *'
}

void at_any_depth(int **plain, int __user **user, void (*callback)(int __user *), void *any) {
    plain = user; // warning: assigning 'int __user **' to 'int **'
    callback = take; // warning: assigning 'void (*)(int *)' to 'void (*)(int __user *)'
    any = user;
}

void members(struct request __user *request) {
    int __user *size = &request->size;
    char __user *name = request->name;
    char *lost = &request->name[1]; // warning: initializing 'char *' with 'char __user *'
}

void operators(int *plain, int __user *user, void __user *any_user, int n) {
    n = user == plain; // warning: different address spaces: '==' between 'int __user *' and 'int *'
    n = plain - user; // warning: '-' between 'int *' and 'int __user *'
    user = n ? user : plain; // warning: '?:' between 'int __user *' and 'int *'
    n = user == NULL || user == any_user || user < user + 1;
    any_user = n ? NULL : any_user;
    any_user = n ? user : any_user;
    plain = n ? NULL : user; // warning: assigning 'int __user *' to 'int *'
    plain = ({ n++; user; }); // warning: assigning 'int __user *' to 'int *'
}

void casts(int *plain, int __user *user, int __iomem *io, long n) {
    plain = (int *)user; // warning: cast removes the address space '__user': 'int __user *' to 'int *' [-Waddress-space]
    n = (long)io; // warning: cast removes the address space '__iomem'
    io = (int __iomem *)user; // warning: cast between address spaces: 'int __user *' to 'int __iomem *'
    user = (int __user *)plain;
    n = (unsigned long)user;
    plain = (__force int *)user;
    plain = (int __force *)user;
    plain = (int *__force)user;
    (void)user;
    typedef __force int *not_forced;
    plain = (not_forced)user; // warning: cast removes the address space
}

void inferred(int __user *user, struct request __user *request) {
    typeof(*user) copy = 1, *plain = &copy;
    typeof(request->name) name = { 0 };
    name[0] = copy;
    typeof(user) same = plain; // warning: initializing 'int __user *' with 'int *'
    __auto_type other = user;
    plain = other; // warning: assigning 'int __user *' to 'int *'
}

void later_declarator(int __user *user) {
    int n, __user *first = user, *second = &n;
    second = first; // warning: assigning 'int __user *' to 'int *'
}

int __attribute__((address_space(3))) *numbered;
int **lost_number = &numbered; // warning: with 'int address_space(3) **'
int __user __attribute__((address_space(__rcu))) *both; // warning: two address spaces for one type: '__user' and '__rcu'
int __attribute__((address_space(-1))) *negative; // error: 'address_space' takes one name, or one number
int __attribute__((address_space(1.5))) *fraction; // error: the number of an address space
int __attribute__((address_space)) *nameless; // error: 'address_space' takes one name, or one number

long copy_in(void __user *from); // note: 'copy_in' is declared here
long copy_in(void *from); // warning: 'copy_in' is redeclared as 'long (void *)', but it was 'long (void __user *)'
