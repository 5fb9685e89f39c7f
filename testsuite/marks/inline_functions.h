static inline int never_used(int __user *p) { return *p; }
static inline int used_by_the_unused(int __user *p) { return p[1]; }
static inline int also_never_used(int __user *p) { return used_by_the_unused(p); }
static inline int used_through_another(int __user *p) { return p[2]; } // warning: direct dereference
static inline int used(int __user *p) { return used_through_another(p); }
