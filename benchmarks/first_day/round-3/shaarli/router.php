<?php
// Serve static files as they are and send everything else to Shaarli.
if (is_file(getcwd() . parse_url($_SERVER['REQUEST_URI'], PHP_URL_PATH))
    && !str_contains($_SERVER['REQUEST_URI'], '.php')) {
    return false;
}
define('APP_CONFIG', getenv('APP_STATE') . '/data/config');
$_SERVER['SCRIPT_NAME'] = '/index.php';
require getcwd() . '/index.php';
