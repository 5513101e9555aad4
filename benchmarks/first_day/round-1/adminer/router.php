<?php
// Serves Adminer at /adminer/ for one SQLite file, behind the benchmark's log-in.
$path = parse_url($_SERVER['REQUEST_URI'], PHP_URL_PATH);
if (preg_match('~\.(css|js|gif|png|ico)$~', $path)) {
    return false;
}
if ($path !== '/adminer/') {
    header('Location: /adminer/');
    return true;
}

function adminer_object()
{
    class ShopAdminer extends Adminer
    {
        function login($login, $password)
        {
            return $login === 'tester' && $password === 'Bench-pass-2024';
        }

        function credentials()
        {
            return ['', '', ''];
        }

        function databases($flush = true)
        {
            return ['shop.db'];
        }

        function loginFormField($name, $heading, $value)
        {
            $fixed = ['driver' => 'sqlite', 'server' => '', 'db' => 'shop.db'];
            if (isset($fixed[$name])) {
                return "<input type='hidden' name='auth[$name]' value='$fixed[$name]'>";
            }
            return $heading . '<input name="auth[' . $name . ']" type="'
                . ($name === 'password' ? 'password' : 'text') . '">';
        }
    }
    return new ShopAdminer();
}

$_COOKIE['adminer_version'] = '0';  // no update check
chdir(getenv('SHOP_STATE'));
require getenv('ADMINER_HOME') . '/adminer.php';
