<<<<<<< HEAD // error: a merge conflict starts here
int limit = 1;
int spare;
=======
long limit = 2;
>>>>>>> topic
int f(int n)
{
<<<<<<< HEAD // error: a merge conflict starts here
    if (n > limit) {
||||||| base
    if (n) {
=======
    if (n >= limit) {
>>>>>>> 1a2b3c (Don't overflow)
        return undeclared; // error: undeclared
    }
    return spare;
}
