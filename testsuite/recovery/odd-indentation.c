// Indentation alone is never an error.
void f(int);
void whitesmiths(int n)
    {
    if (n)
        {
        f(n);
        }
    }
  int indented;
void flat(int n) {
if (n) {
f(n);
}
int nested(int m) {
return m + n;
}
f(nested(1));
}
