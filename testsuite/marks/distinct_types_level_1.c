// flags: --distinct-types=user_id,group_id,text -Wdistinct-type=1
typedef int user_id, group_id;
typedef char *text;

int one_way(user_id user, group_id group, int n, text name, const char *raw) {
    n = user;
    n = user * n + (user < n);
    raw = name;
    raw = name == raw ? name : raw;
    user = user + 1;
    user = n; // warning: assigning 'int' to 'user_id'
    user = user + n; // warning: assigning 'int' to 'user_id'
    name = n ? name : (char *)raw; // warning: assigning 'char *' to 'text'
    return user == group; // warning: '==' between 'user_id' and 'group_id'
}
